// The baseline, the solvers and the rollouts spend a few nanoseconds on a position, so a virtual
// call would double their time. They are templates, compiled for Breakthrough and once for any
// game.
#pragma once

#include "core/game.h"
#include "games/breakthrough.h"

namespace btz {

/// What those searches ask of a game. `GameRules` says what each function means.
template <class R>
concept SearchRules = requires(const R rules, R::State state, Action action, ActionList& actions) {
  { state.mover } -> std::convertible_to<Side>;
  { rules.hash(state) } -> std::same_as<std::uint64_t>;
  rules.legalActions(state, actions);
  { rules.countActions(state) } -> std::same_as<int>;
  { rules.after(state, action) } -> std::same_as<typename R::State>;
  { rules.survey(state, actions) } -> std::same_as<Outlook>;
  { rules.evaluate(state) } -> std::same_as<int>;
  { rules.urgency(state, action) } -> std::same_as<int>;
};

/// Any game, through its virtual functions.
class AnyRules {
 public:
  using State = Position;

  explicit AnyRules(const GameRules& rules) : rules_(&rules) {}

  [[nodiscard]] const GameRules& rules() const { return *rules_; }

  /// The same rules, except that a draw is a win for that side.
  [[nodiscard]] AnyRules withDrawsWonBy(Side side) const {
    AnyRules changed = *this;
    changed.draw_ = winFor(side);
    return changed;
  }
  [[nodiscard]] Result drawCountsAs() const { return draw_; }

  [[nodiscard]] std::uint64_t hash(const State& state) const { return state.hash(rules_->sets()); }
  void legalActions(const State& state, ActionList& actions) const {
    rules_->legalActions(state, actions);
  }
  [[nodiscard]] int countActions(const State& state) const {
    return static_cast<int>(rules_->perft(state, 1));
  }
  [[nodiscard]] State after(const State& state, Action action) const {
    State next = state;
    rules_->play(state, action, next);
    return next;
  }
  Outlook survey(const State& state, ActionList& actions) const {
    Outlook outlook = rules_->survey(state, actions);
    if (outlook.drawn()) outlook.verdict = verdictOf(draw_, state.mover);
    return outlook;
  }
  [[nodiscard]] int evaluate(const State& state) const { return rules_->evaluate(state); }
  [[nodiscard]] int urgency(const State& state, Action action) const {
    return rules_->urgency(state, action);
  }

 private:
  const GameRules* rules_;
  Result draw_ = Result::Draw;
};

template <SearchRules Rules>
Rules::State stateIn(const Position& position) {
  if constexpr (IsTuned<Rules>) {
    return CompiledGame<Rules>::stateOf(position, {});
  } else {
    return position;
  }
}

template <SearchRules Rules>
void writeState(const typename Rules::State& state, Position& position) {
  if constexpr (IsTuned<Rules>) {
    CompiledGame<Rules>::write(state, {}, position);
  } else {
    position = state;
  }
}

/// Calls `visit` with the fastest `SearchRules` of the game.
template <class Visit>
auto withSearchRules(const Game& game, const Visit& visit) {
  const GameRules* rules = &game.rules();
  if (const auto* tuned = dynamic_cast<const CompiledGame<Breakthrough<Bits64>>*>(rules))
    return visit(tuned->game());
  if (const auto* tuned = dynamic_cast<const CompiledGame<Breakthrough<Bits128>>*>(rules))
    return visit(tuned->game());
  return visit(AnyRules(*rules));
}

/// The evaluation after a move, for the side that makes it.
template <SearchRules Rules>
int evaluateMove(const Rules& rules, const typename Rules::State& state, Action action) {
  const typename Rules::State next = rules.after(state, action);
  return (next.mover == state.mover ? 1 : -1) * rules.evaluate(next);
}

}  // namespace btz
