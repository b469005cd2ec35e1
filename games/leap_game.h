// What the relatives of Breakthrough share: two armies that face each other, in which each move is
// one of a few directed ones.
#pragma once

#include "core/define_game.h"
#include "games/shapes.h"

namespace btz {

/// For a game in which turns alternate. `Game` derives from it, has a `kGrid`, and says:
///
///     Verdict verdict(state)         whether the mover has won or lost by the game's own goal
///     Movers movers(state)           the legal moves, while neither side has
///     Movers winningMovers(state)    those that are sure to win at once; it may miss some
///     int standing(state)            what the mover's pieces are worth, for the baseline
///
/// and `kTempo`, what the move is worth.
template <class Game, class Bits, const auto& kLeaps>
struct LeapGame {
  static constexpr bool kMoversView = true;

  struct State {
    Bits mine = 0, theirs = 0;
    /// Squares with a meaning of the game's own.
    Bits marked = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  /// For each leap, the pieces that can make it.
  using Movers = std::array<Bits, kLeaps.size()>;

  static void legalMoves(const State& state, Moves& moves) { list(Game::movers(state), moves); }

  static Result result(const State& state) { return resultOf(Game::verdict(state), state.mover); }

  static Outlook lookAhead(const State& state, Moves& moves) {
    if (const Movers winning = Game::winningMovers(state); any(winning)) {
      list(winning, moves);
      return Outlook::winIn(1);
    }
    Movers safe = Game::movers(state);
    if (winsAtOnce(Game::passed(state))) {
      for (std::size_t nth = 0; nth < safe.size(); ++nth) {
        const int stride = kLeaps[nth].ranks * Game::kGrid.size().width + kLeaps[nth].files;
        forEachSquare(safe[nth], [&](Square from) {
          if (winsAtOnce(Game::after(state, {from, from + stride}))) safe[nth] ^= bit<Bits>(from);
        });
      }
    }
    list(safe, moves);
    return moves.empty() ? Outlook::lossIn(2) : Outlook::open();
  }

  static int evaluate(const State& state) {
    return Game::kTempo + Game::standing(state) - Game::standing(Game::passed(state));
  }

  /// Captures come first, and the nearer an enemy is to home, the more it needs taking.
  static int moveUrgency(const State& state, Move move) {
    const int nearness = Game::kGrid.size().squares() - move.to;
    return nearness > 0 && has(state.theirs, move.to) ? nearness : 0;
  }

  /// The same pieces, with the other side to move. A move is played by changing them, then this.
  static State passed(const State& state) {
    return {.mine = Game::kGrid.rotated(state.theirs),
            .theirs = Game::kGrid.rotated(state.mine),
            .mover = opponent(state.mover)};
  }

  /// With the piece moved, and whatever it lands on taken.
  static State moved(State state, Move move) {
    state.mine ^= bit<Bits>(move.from) | bit<Bits>(move.to);
    state.theirs &= ~bit<Bits>(move.to);
    return state;
  }

  static Bits farRank() { return Game::kGrid.rank(Game::kGrid.size().height - 1); }

  /// The verdict of a race to opposite squares.
  static Verdict raceVerdict(const State& state, Bits goal) {
    if ((state.theirs & Game::kGrid.rotated(goal)) != 0) return Verdict::Loss;
    return (state.mine & goal) != 0 ? Verdict::Win : Verdict::Open;
  }

  /// For leaps that begin with the three forward steps: the pieces that reach `targets` by those.
  static Movers steppingOnto(Bits targets, Bits pieces) {
    const auto& grid = Game::kGrid;
    return {pieces & grid.shift(targets, 1, -1), pieces & grid.shift(targets, 0, -1),
            pieces & grid.shift(targets, -1, -1)};
  }

  /// Adds up the pieces of a board with eight ranks, each by the worth of its rank.
  static int worthByRank(Bits pieces, const std::array<int, 8>& worths) {
    int sum = 0;
    for (int rank = 0; rank < 8; ++rank)
      sum += worths[rank] * count(pieces & Game::kGrid.rank(rank));
    return sum;
  }

  /// The rank of the foremost of these pieces, counted from 1; 0 if there is none.
  static int foremostRank(Bits64 pieces) {
    const int width = Game::kGrid.size().width;
    return (64 - std::countl_zero(pieces) + width - 1) / width;
  }

 private:
  friend Game;
  LeapGame() = default;

  static bool any(const Movers& movers) {
    Bits pieces = 0;
    for (const Bits some : movers) pieces |= some;
    return pieces != 0;
  }

  static bool winsAtOnce(const State& state) {
    const Verdict verdict = Game::verdict(state);
    return verdict == Verdict::Open ? any(Game::winningMovers(state)) : verdict == Verdict::Win;
  }

  static void list(const Movers& movers, Moves& moves) {
    for (std::size_t nth = 0; nth < movers.size(); ++nth) moves.addEach(movers[nth], nth);
  }
};

}  // namespace btz
