#include "api/export.h"

#include "api/nets.h"
#include "base/input_error.h"
#include "base/io/outputs.h"
#include "base/text.h"
#include "train/storage/sample_export.h"
#include "train/storage/stored_run.h"

namespace btz {
namespace {

std::string endingOf(const fs::path& path) { return lowerCase(path.extension().string()); }

std::string exportBuffer(const ExportOptions& options, const Backend& backend) {
  const StoredRun run(findRun(options.net), ConfigSchema(backend.families));
  if (options.game && Game(*options.game).name() != run.config.game)
    throw InputError("{} plays {}, but --game is {}", options.net, run.config.game, *options.game);
  SampleRange range = run.buffer.window();
  if (range.size() == 0) throw InputError("{} has saved no positions yet", options.net);
  range.first = range.end - std::min(range.size(), options.positions.value_or(UINT64_MAX));
  const Game game(run.config.game);
  const auto sampleAt = [&](std::size_t index) { return run.buffer.at(range.first + index); };
  writeNpz(preparedOutput(options.out), sampleArrays(game, range.size(), sampleAt));
  return fmt::format("{} positions of {}", range.size(), run.config.game);
}

}  // namespace

void exportModel(const Model& model, const fs::path& out, const Backend& backend) {
  if (endingOf(out) == ".onnx") {
    writeAtomically(out, backend.exportOnnx(model));
  } else {
    saveModel(out, model);
  }
}

std::string exportFile(const ExportOptions& options, const Backend& backend) {
  if (endingOf(options.out) == ".npz") return exportBuffer(options, backend);
  if (options.positions) throw InputError("--positions goes only with an .npz file");
  const Model model = NamedModels({&options.net, 1}, options.game).model(options.net);
  const std::string source = options.net == kShippedName ? "" : findModel(options.net).string();
  exportModel(model, preparedOutput(options.out, {&source, 1}), backend);
  return fmt::format("a {} net for {}", model.architecture.family, model.game.name());
}

}  // namespace btz
