#include "api/quick_solve.h"

#include "base/text.h"
#include "core/notation.h"
#include "solver/distance_search.h"
#include "solver/solution.h"

namespace btz {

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
  std::vector<std::string> moves;
  moves.reserve(winning.size());
  for (const Action action : winning) moves.push_back(moveText(game, position.mover, action));
  std::ranges::sort(moves);
  return Solution{.game = game.name(),
                  .mover = position.mover,
                  .verdict = outlook.verdict,
                  .moves = moves,
                  .line = words(lineText(game, position, line)),
                  .quickest = true,
                  .positions = search->positions(),
                  .seconds = watch.seconds()};
}

}  // namespace btz
