#include "api/solve.h"

#include "base/input_error.h"
#include "base/machine.h"
#include "base/system/log.h"
#include "base/text.h"
#include "catalog/nets.h"
#include "core/notation.h"
#include "core/registry.h"
#include "solver/combined_solver.h"
#include "solver/distance_search.h"
#include "solver/solution.h"

namespace btz {
namespace {

constexpr double kMegabyte = 1e6;
constexpr double kDefaultMegabytes = 1000;

struct ProvenMoves {
  CombinedSolver::MainLine line;
  std::vector<Action> moves;
};

std::size_t tableBytes(const SolveOptions& options, int threads) {
  // A little is left for all else.
  const double available =
      std::min(availableMemoryBytes(), 0.95 * reservableBytes(threads)) / kMegabyte;
  if (available < 1) {
    throw InputError("this process's limit on memory has no room for {} threads; lower --threads",
                     threads);
  }
  const double asked = options.megabytes.value_or(std::min(kDefaultMegabytes, available / 2));
  if (asked > available) {
    throw InputError("--memory is {:.0f} MB, and this process may use {:.0f}", asked, available);
  }
  return static_cast<std::size_t>(asked * kMegabyte);
}

std::pair<Game, std::shared_ptr<const Net>> gameAndGuide(const SolveOptions& options,
                                                         const MakeNet& makeNet) {
  if (options.net && *options.net != "none") {
    const NamedModels models({&*options.net, 1}, options.game);
    return {models.game(), models.net(*options.net, makeNet)};
  }
  const Game game = options.game ? Game(*options.game) : gameOfFen(options.fen.value_or(""));
  const std::optional<Model> shipped = options.net ? std::nullopt : shippedModel(game);
  return {game, shipped ? makeNet(*shipped) : nullptr};
}

ProvenMoves proveMoves(const Game& game, CombinedSolver& solver, const Position& position,
                       bool allMoves, const Deadline& deadline) {
  ProvenMoves proven{.line = solver.mainLine(position, deadline)};
  if (proven.line.verdict == Verdict::Loss || proven.line.actions.empty()) return proven;
  proven.moves = {proven.line.actions[0]};
  if (!allMoves) return proven;

  const auto all = solver.bestMoves(position, deadline);
  if (all) {
    proven.moves = all->actions;
    return proven;
  }
  // A part of the moves would be a wrong answer to a question about all of them.
  logWarning("{} {}, but not every other move was settled.",
             moveText(game, position.mover, proven.moves[0]),
             proven.line.verdict == Verdict::Win ? "wins" : "draws");
  return {};
}

Solution solutionOf(const Game& game, const Position& position, const ProvenMoves& proven,
                    std::uint64_t positions, const Stopwatch& watch) {
  std::vector<std::string> moves;
  moves.reserve(proven.moves.size());
  for (const Action action : proven.moves) moves.push_back(moveText(game, position.mover, action));
  std::ranges::sort(moves);
  return {.game = game.name(),
          .mover = position.mover,
          .verdict = proven.line.verdict,
          .moves = moves,
          .line = words(lineText(game, position, proven.line.actions)),
          .quickest = proven.line.quickest,
          .positions = positions,
          .seconds = watch.seconds()};
}

}  // namespace

Solution solve(const SolveOptions& options, const Backend& backend, Monitor& monitor) {
  const auto [game, guide] = gameAndGuide(options, backend.netMaker());
  const Position position = options.fen ? parseFen(game, *options.fen) : game.start();
  const Stopwatch watch;
  const int threads = options.threads.value_or(availableCores());
  CombinedSolver solver(
      game, {.tableBytes = tableBytes(options, threads), .threads = threads, .guide = guide});
  const ShownStatus shown(monitor, [&] {
    return Status{
        .text = fmt::format("{} | {:.0f} million positions | {}", clockText(watch.seconds()),
                            static_cast<double>(solver.positions()) / 1e6, solver.progress())};
  });
  const Deadline deadline{.at = now() + options.seconds, .flag = &monitor.interrupt()};
  const ProvenMoves proven = proveMoves(game, solver, position, options.allMoves, deadline);
  return solutionOf(game, position, proven, solver.positions(), watch);
}

std::optional<Solution> solveAtOnce(const Game& game, const Position& position, bool allMoves) {
  constexpr std::size_t kTableBytes = 32 << 10;
  constexpr std::uint64_t kPositions = 4096;
  constexpr int kPlies = 12;

  const Stopwatch watch;
  const auto search = DistanceSearch::create(game, kTableBytes);
  const auto measure = [&](const Position& from) {
    return search->measure(from, kPlies, {kPositions - std::min(kPositions, search->positions())});
  };
  const Outlook outlook = measure(position);
  if (!outlook.decided()) return std::nullopt;
  const std::vector<Action> line = search->line(position, outlook, {});

  std::vector<Action> winning;
  if (outlook.won() && !line.empty()) winning = {line[0]};
  if (allMoves && !winning.empty()) {
    const auto all =
        bestMoves(game, position, [&](const Position& next) { return measure(next).verdict; });
    if (!all) return std::nullopt;
    winning = all->actions;
  }
  const ProvenMoves proven{.line = {.verdict = outlook.verdict, .actions = line, .quickest = true},
                           .moves = winning};
  return solutionOf(game, position, proven, search->positions(), watch);
}

Json toJson(const Solution& solution) {
  constexpr std::array kResults{"loss", "unknown", "win", "draw"};
  return {
      {"game", solution.game},         {"result", kResults[static_cast<int>(solution.verdict) + 1]},
      {"moves", solution.moves},       {"line", solution.line},
      {"quickest", solution.quickest}, {"positions", solution.positions},
      {"seconds", solution.seconds}};
}

}  // namespace btz
