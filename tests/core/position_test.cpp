#include "core/position.h"

#include <set>

#include <gtest/gtest.h>

namespace btz {
namespace {

TEST(Position, EveryMarkedSquareChangesTheHashWhoeverMoves) {
  std::set<std::uint64_t> hashes;
  for (const Side mover : {Side::White, Side::Black}) {
    for (const std::uint8_t movesLeft : {1, 2}) {
      BasicPosition<Bits128> position{.mover = mover, .movesLeft = movesLeft};
      EXPECT_TRUE(hashes.insert(position.hash()).second);
      for (Square square = 0; square < 128; ++square) {
        position.marked = bit<Bits128>(square);
        EXPECT_TRUE(hashes.insert(position.hash()).second) << square;
      }
    }
  }
}

}  // namespace
}  // namespace btz
