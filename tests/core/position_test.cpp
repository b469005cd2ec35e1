#include "core/position.h"

#include <set>

#include <gtest/gtest.h>

#include "core/notation.h"

namespace btz {
namespace {

TEST(Position, EverySquareAndCounterChangesTheHashWhoeverMoves) {
  std::set<std::uint64_t> hashes;
  for (const Side mover : {Side::White, Side::Black}) {
    EXPECT_TRUE(hashes.insert(Position{.mover = mover}.hash()).second);
    for (int set = 0; set < Position::kMaxSets; ++set) {
      for (Square square = 0; square < 128; ++square) {
        Position position{.mover = mover};
        position.sets[set] = bit<Bits128>(square);
        EXPECT_TRUE(hashes.insert(position.hash()).second) << square;
        EXPECT_EQ(position.hash(set + 1), position.hash());
      }
    }
    for (int counter = 0; counter < Position::kMaxCounters; ++counter) {
      Position position{.mover = mover};
      position.counters[counter] = 1;
      EXPECT_TRUE(hashes.insert(position.hash()).second) << counter;
    }
  }
}

TEST(Position, ALineKeepsTheHashByWhichRecordedGamesAreHeldOut) {
  const Game game("breakthrough");
  Line line(parseFen(game, "pppppppp/8/8/8/8/8/8/PPPPPPPP b"));
  line.play(game, parseMove(game, line.position(), "a8a7"));
  EXPECT_EQ(line.hash(), 0xa88f8c2f142c6b0fU);
}

}  // namespace
}  // namespace btz
