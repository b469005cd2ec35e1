#pragma once

#include "core/rules/game_rules.h"

namespace btz {

/// Where a game lists its moves.
class Moves {
 public:
  /// A sample counts its moves in one byte.
  static constexpr std::size_t kMostMoves = kMaxLegalActions - 1;

  /// The game's squares are turned into the view of `viewer`.
  Moves(const GameRules& rules, Side viewer, ActionList& actions)
      : rules_(rules), viewer_(viewer), actions_(actions) {}

  void add(Square from, Square to, char piece = 0) {
    const Move move{.from = from, .to = to, .piece = piece};
    const Action action = rules_.actions().find(rules_.seenBy(viewer_, move));
    if (action == ActionTable::kNone) rules_.refuseMove(move);
    if (actions_.size() == kMostMoves) rules_.refuseTooManyMoves();
    actions_.push(action);
  }
  void place(Square to, char piece = 0) { add(kNoSquare, to, piece); }
  void pass() { add(kNoSquare, kNoSquare); }

  /// Each of the pieces makes the `nth` of the spec's moves, which must be a directed one.
  template <class Bits>
  void addEach(Bits pieces, std::size_t nth) {
    const ActionTable& table = rules_.actions();
    if (rules_.isTurnedFor(viewer_)) {
      pieces = reversed(pieces) >> (8 * sizeof pieces - rules_.spec().board.squares());
    }
    if (nth >= table.directions().size() ||
        (pieces & ~static_cast<Bits>(table.directions()[nth].origins)) != 0) {
      rules_.refuseDirection(nth);
    }
    std::size_t size = actions_.size();
    if (size + count(pieces) > kMostMoves) rules_.refuseTooManyMoves();
    forEachSquare(pieces, [&, kind = table.directions()[nth].kind](Square from) {
      actions_[size++] = static_cast<Action>(from * table.perSquare() + kind);
    });
    actions_.resize(size);
  }

  [[nodiscard]] bool empty() const { return actions_.empty(); }

 private:
  const GameRules& rules_;
  Side viewer_;
  ActionList& actions_;
};

}  // namespace btz
