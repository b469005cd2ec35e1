#include "api/export.h"

#include "api/nets.h"
#include "base/input_error.h"
#include "base/io/bytes.h"
#include "base/io/outputs.h"
#include "base/text.h"
#include "train/recorded_games.h"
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

std::string exportRecords(const ExportOptions& options) {
  const fs::path out = preparedOutput(options.out, {&options.net, 1});
  const RecordedGames recorded = readRecordedGames(
      options.net, options.game ? std::optional(Game(*options.game)) : std::nullopt);
  SampleBlock samples(recorded.game);
  std::vector<std::int32_t> numbers;
  for (const RecordedGame& game : recorded.games) {
    game.addSamples(recorded.game, samples);
    numbers.resize(samples.size(), game.number);
  }
  const std::size_t count =
      std::min<std::uint64_t>(samples.size(), options.positions.value_or(UINT64_MAX));
  const std::size_t first = samples.size() - count;

  std::vector<NumpyArray> arrays =
      sampleArrays(recorded.game, count, [&](std::size_t row) { return samples[first + row]; });
  const Shape oneEach{static_cast<std::int64_t>(count)};
  arrays.push_back({"move", "<i4", oneEach, [&](std::int64_t row, std::string& bytes) {
                      appendBytes(bytes, std::int32_t{samples[first + row].policy[0].action});
                    }});
  arrays.push_back({"game", "<i4", oneEach, [&](std::int64_t row, std::string& bytes) {
                      appendBytes(bytes, numbers[first + row]);
                    }});
  writeNpz(out, arrays);
  return fmt::format("{} positions from {}", count, describe(recorded));
}

std::string exportPositions(const ExportOptions& options, const Backend& backend) {
  const std::string& name = options.net;
  std::error_code unreadable;
  const bool isFile = fs::exists(name, unreadable) && !fs::is_directory(name, unreadable);
  if (name == "-" || (isFile && endingOf(name) != ".safetensors")) return exportRecords(options);
  if (!fs::exists(name, unreadable))
    throw InputError("{} is not a run directory or a file of games", inQuotes(name));
  return exportBuffer(options, backend);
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
  if (endingOf(options.out) == ".npz") return exportPositions(options, backend);
  if (options.positions) throw InputError("--positions goes only with an .npz file");
  const Model model = NamedModels({&options.net, 1}, options.game).model(options.net);
  const std::string source = options.net == kShippedName ? "" : findModel(options.net).string();
  exportModel(model, preparedOutput(options.out, {&source, 1}), backend);
  return fmt::format("a {} net for {}", model.architecture.family, model.game.name());
}

}  // namespace btz
