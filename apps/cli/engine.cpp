#include "apps/cli/command_line.h"

namespace btz {

void addEngine(CLI::App& app) {
  Command command(app, "engine", "Speak UGI on standard input and output", "--net runs/quick");
  makeEngineCommand(command.app(), torchBackend().netMaker());
}

}  // namespace btz
