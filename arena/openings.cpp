#include "arena/openings.h"

#include <unordered_set>

namespace btz {
namespace {

constexpr int kMissesBeforeLonger = 100;
constexpr int kMostExtraPlies = 8;

/// Stops early at a decided position.
Line randomLine(const Game& game, int plies, Random& random) {
  Line line(game.start());
  ActionList actions;
  for (int ply = 0; ply < plies && !game.survey(line.position(), actions).decided(); ++ply) {
    line.play(game, game.randomOpeningMove(line.position(), actions, random));
  }
  return line;
}

}  // namespace

std::vector<Line> randomOpenings(const Game& game, std::size_t count, int plies, Random random) {
  std::vector<Line> openings;
  std::unordered_set<std::uint64_t> seen;
  for (int length = plies; length <= plies + kMostExtraPlies; ++length) {
    for (int misses = 0; misses < kMissesBeforeLonger && openings.size() < count; ++misses) {
      Line line = randomLine(game, length, random);
      if (!game.outlook(line.position()).decided() &&
          seen.insert(game.hash(line.position())).second) {
        openings.push_back(std::move(line));
        misses = 0;
      }
    }
  }
  if (openings.empty()) openings.emplace_back(game.start());
  return openings;
}

}  // namespace btz
