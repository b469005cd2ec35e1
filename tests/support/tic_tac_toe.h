// A game with draws that is small enough to know whole. It is not registered.
#pragma once

#include <map>

#include "core/define_game.h"
#include "core/notation.h"

namespace btz {

struct TicTacToe {
  static inline const GameSpec kSpec{.name = "tic-tac-toe",
                                     .board = {.width = 3, .height = 3},
                                     .start = "3/3/3 w",
                                     .moves = {placing()},
                                     .mirror = true,
                                     .sides = Sides::Alike};

  struct State {
    Bits64 white = 0, black = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('X', "mark", state.white, state.black);
  }

  static void legalMoves(const State& state, Moves& moves) {
    forEachSquare(0777 & ~(state.white | state.black), [&](Square to) { moves.place(to); });
  }

  static State after(State state, Move move) {
    (state.mover == Side::White ? state.white : state.black) |= bit<Bits64>(move.to);
    state.mover = opponent(state.mover);
    return state;
  }

  static Result result(const State& state) {
    for (const Bits64 line : {07, 070, 0700, 0111, 0222, 0444, 0421, 0124}) {
      if ((state.white & line) == line) return Result::WhiteWins;
      if ((state.black & line) == line) return Result::BlackWins;
    }
    return (state.white | state.black) == 0777 ? Result::Draw : Result::Unfinished;
  }
};

template <class G>
Game unregistered() {
  return Game(compiledRules<G>());
}

/// Plain minimax, which remembers every position below those that it is asked about.
class Minimax {
 public:
  explicit Minimax(Game game) : game_(std::move(game)) {}

  Verdict verdict(const Position& position) {
    const std::uint64_t key = position.hash();
    if (const auto known = known_.find(key); known != known_.end()) return known->second.second;
    Verdict best = verdictOf(game_.result(position), position.mover);
    for (const Action action : game_.legalActions(position)) {
      const Verdict next = verdict(position, action);
      if (best == Verdict::Open || signOf(next) > signOf(best)) best = next;
    }
    known_[key] = {position, best};
    return best;
  }

  /// For the side that plays it.
  Verdict verdict(const Position& position, Action action) {
    const Position next = game_.after(position, action);
    return seenBy(position.mover, verdict(next), next.mover);
  }

  /// Every so many of the unfinished ones.
  [[nodiscard]] std::vector<Position> positions(std::uint64_t stride) const {
    std::vector<Position> positions;
    for (const auto& [key, entry] : known_) {
      if (key % stride == 0 && !game_.isOver(entry.first)) positions.push_back(entry.first);
    }
    return positions;
  }

  [[nodiscard]] std::size_t size() const { return known_.size(); }

 private:
  Game game_;
  std::map<std::uint64_t, std::pair<Position, Verdict>> known_;
};

}  // namespace btz
