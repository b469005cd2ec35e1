#include "api/exact.h"

#include "base/input_error.h"
#include "base/machine.h"
#include "base/text.h"
#include "catalog/nets.h"

namespace btz {
namespace {

constexpr std::uint64_t kSolverEffort = 100'000;
constexpr std::uint32_t kDefaultNodes = 200;
constexpr std::uint64_t kMostNodes = 1'000'000;

Json toJson(const Accuracy& accuracy) {
  return {{"keeps_win", accuracy.keepsWin}, {"right_sign", accuracy.rightSign}};
}

}  // namespace

ExactResult measureAccuracy(const EvalOptions& options, int positions, const Backend& backend,
                            Monitor& monitor) {
  if (options.players.size() != 1) throw InputError("--exact takes one net");
  const std::string& name = options.players[0];
  const PlayerSpec spec(name);
  if (!spec.mayBeNet()) {
    throw InputError(
        "--exact measures a net, and {} is none; name a model file, a run directory or shipped, "
        "or leave out --exact to play a match",
        inQuotes(name));
  }
  if (spec.source != name) {
    throw InputError("--exact takes a net alone, such as {}; --nodes sets its search",
                     inQuotes(spec.source));
  }
  const NamedModels models({&name, 1}, options.game);
  const auto net = models.net(name, backend.netMaker());
  const std::uint64_t nodes = options.timeControl.limits.nodes.value_or(kDefaultNodes);
  if (nodes > kMostNodes) throw InputError("--exact takes up to {} --nodes", kMostNodes);

  const SolvedTestSet testSet = [&] {
    ThreadPool pool(options.threads.value_or(availableCores()));
    const Stopwatch watch;
    const ShownStatus shown(monitor, [&] {
      return Status{.text = "Solving positions, " + clockText(watch.seconds())};
    });
    return SolvedTestSet(models.game(), positions, kSolverEffort, options.seed, pool);
  }();
  if (testSet.size() == 0)
    throw InputError("{} has no position to ask about", models.game().name());
  return {.game = models.game().name(),
          .player = spec.label,
          .seed = options.seed,
          .positions = testSet.size(),
          .spoilableWins = testSet.spoilableWins(),
          .nodes = nodes,
          .byChance = testSet.byChance(),
          .withoutSearch = testSet.withoutSearch(*net),
          .withSearch = testSet.withSearch(*net, nodes)};
}

Json toJson(const ExactResult& result) {
  return {{"game", result.game},
          {"players", Json::array({result.player})},
          {"seed", result.seed},
          {"positions", result.positions},
          {"spoilable_wins", result.spoilableWins},
          {"nodes", result.nodes},
          {"by_chance", toJson(result.byChance)},
          {"without_search", toJson(result.withoutSearch)},
          {"with_search", toJson(result.withSearch)}};
}

}  // namespace btz
