#include "api/torch/backend.h"
#include "apps/cli/command_line.h"

namespace btz {

void addEngine(CLI::App& app) {
  makeEngineCommand(
      addCommand(app, "engine", "Speak UGI on standard input and output", "--net runs/quick"),
      torchBackend().netMaker());
}

}  // namespace btz
