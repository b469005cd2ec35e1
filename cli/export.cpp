#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "cli/commands.h"
#include "cli/nets.h"
#include "cli/output.h"
#include "nn/torch/nets.h"
#include "train/sample_export.h"
#include "train/stored_run.h"

namespace btz {
namespace {

void exportBuffer(const ExportArguments& arguments) {
  const StoredRun run(findRun(arguments.net), ConfigSchema(architectureFamilies()));
  PositionRange range = run.buffer.window();
  if (range.size() == 0) throw InputError("{} has saved no positions yet", arguments.net);
  range.first = range.end - std::min(range.size(), arguments.positions.value_or(UINT64_MAX));
  exportSamples(preparedOutput(arguments.out), Game(run.config.game), run.buffer, range);
  spdlog::info("Wrote {}: {} positions of {}", arguments.out, range.size(), run.config.game);
}

void exportNet(const ExportArguments& arguments, bool asOnnx) {
  if (arguments.positions) throw InputError("--positions goes only with an .npz file");
  const Model model = NamedModels({&arguments.net, 1}, {}).model(arguments.net);
  if (asOnnx) {
    writeAtomically(preparedOutput(arguments.out), exportOnnx(model));
  } else {
    saveModel(preparedOutput(arguments.out), model);
  }
  spdlog::info("Wrote {}: a {} net for {}", arguments.out, model.architecture.family,
               model.game.name());
}

}  // namespace

void runExport(const ExportArguments& arguments) {
  const std::string ending = lowerCase(fs::path(arguments.out).extension().string());
  if (ending == ".npz") {
    exportBuffer(arguments);
  } else {
    exportNet(arguments, ending == ".onnx");
  }
}

}  // namespace btz
