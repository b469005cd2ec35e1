#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>

#include "core/grid.h"
#include "core/planes.h"
#include "core/position.h"
#include "core/rules/about.h"

namespace btz {

/// All that a search knows of a game.
template <class R>
concept SearchRules = requires(const R rules, R::State state, Action action, ActionList& actions) {
  { state.mover } -> std::convertible_to<Side>;
  { state.hash() } -> std::same_as<std::uint64_t>;

  // A finished game has none.
  rules.legalActions(state, actions);
  { rules.countActions(state) } -> std::same_as<int>;
  { rules.after(state, action) } -> std::same_as<typename R::State>;

  // A cheap look ahead, never a guess. It leaves in `actions` the moves worth trying: winning ones
  // after a win, none after a loss, and otherwise all but those that are known to lose. A finished
  // game is decided in 0 plies, and no other is. Only a finished game is drawn.
  { rules.survey(state, actions) } -> std::same_as<Outlook>;
};

/// A built-in game: two sides that face each other with one kind of piece, a mirror, and no draws.
/// For any other, see core/define_game.h.
template <class R>
concept GameRules =
    SearchRules<R> && requires(const R rules, R::State state, Action action, PlaneProgram& program,
                               std::span<const std::string> fields) {
      { R::kAbout } -> std::convertible_to<About>;
      { rules.grid().size() } -> std::same_as<BoardSize>;
      // The squares of the grid that are part of the board.
      { rules.cells() } -> std::same_as<typename R::Word>;
      { rules.start() } -> std::same_as<typename R::State>;

      // Actions are numbered square * kActionsPerSquare + kind.
      { R::kActionsPerSquare } -> std::convertible_to<int>;
      // Nothing, for a number that is no move on this board. A step may end one rank beyond it.
      { rules.step(action) } -> std::same_as<std::optional<Step>>;
      // False for a game that is unfinished, or has ended only for want of a move.
      { rules.goalReached(state) } -> std::same_as<bool>;

      // The symmetry between left and right.
      { rules.mirrored(action) } -> std::same_as<Action>;
      { rules.mirroredSquares(state.mine) } -> std::same_as<typename R::Word>;

      // The mover's pieces, the opponent's, and any further state; and a net's input, made from
      // those.
      { rules.rawPlanes(state).size() } -> std::same_as<std::size_t>;
      R::inputPlanes(program, std::array<PlaneProgram::Plane, R::kRawPlanes>{});

      // What FEN holds after the side to move. The reader returns how many fields it took.
      { rules.fenFields(state) } -> std::same_as<std::string>;
      { rules.readFenFields(fields, state) } -> std::same_as<std::size_t>;
    };

}  // namespace btz
