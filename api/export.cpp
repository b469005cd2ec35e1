#include "api/export.h"

#include "api/common/sample_export.h"
#include "arena/match.h"
#include "arena/openings.h"
#include "arena/players/players.h"
#include "base/input_error.h"
#include "base/io/bytes.h"
#include "base/machine.h"
#include "base/text.h"
#include "catalog/nets.h"
#include "nn/header/export.h"
#include "nn/inference_gap.h"
#include "nn/sparse/weights.h"
#include "storage/outputs.h"
#include "storage/stored_run.h"
#include "train/recorded_games.h"

namespace btz {
namespace {

std::string endingOf(const fs::path& path) { return lowerCase(path.extension().string()); }

bool isHeader(const fs::path& path) { return endingOf(path) == ".h" || endingOf(path) == ".hpp"; }

/// Measured by a match against the net as the engine plays it, and on the positions of those games.
std::string costOfRounding(const Model& model, const QuantisedWeights& weights) {
  constexpr int kPairs = 1000;
  constexpr std::uint64_t kNodes = 32;
  constexpr std::size_t kMostPositions = 5000;
  const Game& game = model.game;
  const auto rounded = std::make_shared<QuantisedNet>(game, weights);
  const auto exact = quantisedNet(model);
  const auto contestant = [&](const std::shared_ptr<const Net>& net) {
    return Contestant{.player = netPlayer(game, net, {}, Search::capacityForVisits(kNodes)),
                      .limits = {.nodes = kNodes}};
  };
  std::vector<Position> positions;
  const auto keepPositions = [&](const MatchGame& played) {
    Position position = played.line.start();
    for (const Action action : played.line.actions()) {
      if (positions.size() < kMostPositions) positions.push_back(position);
      position = game.after(position, action);
    }
  };
  ThreadPool pool(availableCores());
  const MatchPlan plan{
      .openings = RandomOpenings(game, {}, Random(1)), .pairs = kPairs, .onGame = keepPositions};
  const Score score = playMatch(game, contestant(rounded), contestant(exact), plan, pool).score;
  const InferenceGap gap =
      inferenceGap(game, positions, *rounded->evaluator(1), *exact->evaluator(1));
  return fmt::format(
      "The rounding moves a value by {:.4f} and {:.1f}% of a policy, on average. Against the "
      "engine's own weights at {} nodes, it scores {}",
      gap.value, 100 * gap.policy, kNodes, describe(score));
}

std::string exportHeader(const Model& model, const fs::path& out, std::optional<std::size_t> most) {
  const NetHeader header = netHeader(model, most);
  const std::string cost = header.rounded ? costOfRounding(model, header.weights)
                                          : "They are the engine's own, with no further rounding";
  writeAtomically(out, header.text);
  return fmt::format("{} characters, with weights of {:.1f} bits. {}.", header.characters,
                     header.bitsPerWeight, cost);
}

std::string exportBuffer(const ExportOptions& options, const Backend& backend) {
  const StoredRun run(findRun(options.net), ConfigSchema(backend.families));
  if (options.game && Game(*options.game).name() != run.config.game)
    throw InputError("{} plays {}, but --game is {}", options.net, run.config.game, *options.game);
  SampleRange range = run.buffer.window();
  if (range.size() == 0) throw InputError("{} has saved no positions yet", options.net);
  range.first = range.end - std::min(range.size(), options.positions.value_or(UINT64_MAX));
  const Game game = run.config.gameOfNet();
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
  const bool isFile = isReachable(name) && !isFolder(name);
  if (name == "-" || (isFile && endingOf(name) != ".safetensors")) return exportRecords(options);
  if (!isPresent(name))
    throw InputError("{} is not a run directory or a file of games", inQuotes(name));
  return exportBuffer(options, backend);
}

}  // namespace

void exportModel(const Model& model, const fs::path& out, const Backend& backend) {
  if (endingOf(out) == ".onnx") {
    writeAtomically(out, backend.exportOnnx(model));
  } else if (isHeader(out)) {
    exportHeader(model, out, std::nullopt);
  } else {
    saveModel(out, model);
  }
}

std::string exportFile(const ExportOptions& options, const Backend& backend) {
  if (options.mostCharacters && !isHeader(options.out))
    throw InputError("--max-chars goes only with an .h file");
  if (endingOf(options.out) == ".npz") return exportPositions(options, backend);
  if (options.positions) throw InputError("--positions goes only with an .npz file");
  const Model model = NamedModels({&options.net, 1}, options.game).model(options.net);
  const std::string source = options.net == kShippedName ? "" : findModel(options.net).string();
  const fs::path out = preparedOutput(options.out, {&source, 1});
  std::string content =
      fmt::format("a {} net for {}", model.architecture.family, model.game.name());
  if (isHeader(out)) return content + ", in " + exportHeader(model, out, options.mostCharacters);
  exportModel(model, out, backend);
  return content;
}

}  // namespace btz
