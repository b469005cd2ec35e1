#pragma once

#include "core/custom/custom_game.h"

namespace btz {

/// Every custom game as one `SearchRules`, so that the searches are compiled once for all of them.
class CustomRules {
 public:
  using State = Position;

  /// `game` must outlive this.
  explicit CustomRules(const CustomGame& game) : game_(&game) {}

  [[nodiscard]] const CustomGame& game() const { return *game_; }

  /// The same rules, except that a draw is a win for that side.
  [[nodiscard]] CustomRules withDrawsWonBy(Side side) const {
    CustomRules rules = *this;
    rules.draw_ = winFor(side);
    return rules;
  }
  [[nodiscard]] Result drawCountsAs() const { return draw_; }

  void legalActions(const State& state, ActionList& actions) const {
    game_->legalActions(state, actions);
  }

  [[nodiscard]] int countActions(const State& state) const {
    ActionList actions;
    legalActions(state, actions);
    return static_cast<int>(actions.size());
  }

  [[nodiscard]] State after(const State& state, Action action) const {
    return game_->after(state, action);
  }

  Outlook survey(const State& state, ActionList& actions) const {
    Outlook outlook = game_->survey(state, actions);
    if (outlook.drawn()) outlook.verdict = verdictOf(draw_, state.mover);
    return outlook;
  }

  [[nodiscard]] std::string fenFields(const State& state) const { return game_->fenFields(state); }
  std::size_t readFenFields(std::span<const std::string> fields, State& state) const {
    return game_->readFenFields(fields, state);
  }

 private:
  const CustomGame* game_;
  Result draw_ = Result::Draw;
};

}  // namespace btz
