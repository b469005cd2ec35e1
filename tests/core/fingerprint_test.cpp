#include "core/fingerprint.h"

#include <set>

#include "tests/support/fixtures.h"
#include "tests/support/tic_tac_toe.h"

namespace btz {
namespace {

/// The same game: with another letter, another order of moves, and a kind of move that is never
/// played.
struct Rewritten : TicTacToe {
  static inline const GameSpec kSpec{.name = "rewritten",
                                     .board = {.width = 3, .height = 3},
                                     .start = "3/3/3 w",
                                     .moves = {leap(0, 1), placing()},
                                     .sides = Sides::Opposite};

  static void describe(State& state, auto& fields) {
    fields.pieces('O', "ring", state.white, state.black);
  }
  static void legalMoves(const State& state, Moves& moves) {
    for (Square to = 8; to >= 0; --to) {
      if (!has(state.white | state.black, to)) moves.place(to);
    }
  }
};

struct Misere : TicTacToe {
  static Result result(const State& state) {
    return TicTacToe::result({.white = state.black, .black = state.white});
  }
};

struct WithPlane : TicTacToe {
  static auto derivedPlanes(auto& board, const auto& sets) {
    return std::array{board.either(sets[0], sets[1])};
  }
};

TEST(Fingerprint, IsOfWhatTheRulesDoAndNotOfHowTheyAreWritten) {
  const Fingerprint plain = fingerprintOf(unregistered<TicTacToe>());
  const Fingerprint rewritten = fingerprintOf(unregistered<Rewritten>());
  EXPECT_EQ(rewritten.rules, plain.rules);
  EXPECT_NE(rewritten.actions, plain.actions);
  EXPECT_NE(fingerprintOf(unregistered<Misere>()).rules, plain.rules);

  Fingerprint withPlane = fingerprintOf(unregistered<WithPlane>());
  EXPECT_EQ(withPlane.rules, plain.rules);
  withPlane.planes.pop_back();
  EXPECT_EQ(withPlane.planes, plain.planes);
}

TEST(Fingerprint, DiffersBetweenAllGames) {
  std::set<std::uint32_t> seen;
  for (const Game& game : assortedGames())
    EXPECT_TRUE(seen.insert(fingerprintOf(game).rules).second) << game.name();
}

TEST(CounterPlanes, NoTwoValuesLookAlikeOnAnyBoard) {
  for (const int squares : {2, 3, 7, 8, 12, 64, 128}) {
    for (int most = 1; most <= UINT8_MAX; ++most) {
      const std::vector<CounterPlane> planes = counterPlanes(most, squares, CounterCode::Exact);
      std::set<std::vector<Bits128>> looks;
      for (int value = 0; value <= most; ++value) {
        std::vector<Bits128> look;
        look.reserve(planes.size());
        for (const CounterPlane& plane : planes) look.push_back(plane[value]);
        looks.insert(look);
      }
      ASSERT_EQ(std::ssize(looks), most + 1) << most << " on " << squares;
      ASSERT_TRUE(squares < 8 || planes.size() == 1);
      ASSERT_TRUE(most > squares || planes == counterPlanes(most, squares, CounterCode::Rounded));
    }
  }
}

TEST(CounterPlanes, AreAsTheDocsSay) {
  // 21 is 2 eights, and 5.
  EXPECT_TRUE(counterPlanes(48, 12, CounterCode::Exact)[0][21] == 0b1010'0000'0011);
  EXPECT_TRUE(counterPlanes(48, 12, CounterCode::Rounded)[0][21] == 0b1'1111);
}

}  // namespace
}  // namespace btz
