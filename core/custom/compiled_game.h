#pragma once

#include "base/input_error.h"
#include "core/custom/custom_game.h"
#include "core/custom/field_visitors.h"

namespace btz {

// An optional function counts as given by its name, so that one with a wrong signature is an error
// and is not passed over.
template <class G>
concept HasLookAhead = requires { &G::lookAhead; };
template <class G>
concept HasEvaluate = requires { &G::evaluate; };
template <class G>
concept HasSpell = requires { &G::spell; };
template <class G>
concept HasWhyImpossible = requires { &G::whyImpossible; };
template <class G>
concept HasDerivedPlanes = requires {
  G::derivedPlanes(std::declval<PlaneProgram&>(),
                   std::declval<const std::array<PlaneProgram::Plane, Position::kMaxSets>&>());
} || requires { &G::derivedPlanes; };

/// The user's class `G`, behind the interface of all custom games.
template <class G>
class CompiledGame final : public CustomGame {
 public:
  explicit CompiledGame(CounterCode code = CounterCode::Exact)
      : CustomGame(G::kSpec, listFields(), derivePlanes, code) {}

  [[nodiscard]] const CustomGame& withRoundedCounters() const override {
    static const CompiledGame kRounded(CounterCode::Rounded);
    return kRounded;
  }

  void legalActions(const Position& position, ActionList& actions) const override {
    actions.clear();
    const State state = stateOf(position);
    Moves moves(*this, position.mover, actions);
    if (G::result(state) == Result::Unfinished) G::legalMoves(state, moves);
  }

  [[nodiscard]] Position after(const Position& position, Action action) const override {
    return positionOf(stateAfter(position, action));
  }

  Outlook survey(const Position& position, ActionList& actions) const override {
    actions.clear();
    const State state = stateOf(position);
    if (const Result ended = G::result(state); ended != Result::Unfinished) {
      return {.verdict = verdictOf(ended, position.mover), .plies = 0};
    }
    Moves moves(*this, position.mover, actions);
    Outlook outlook = Outlook::open();
    if constexpr (HasLookAhead<G>) {
      outlook = G::lookAhead(state, moves);
      if (!actions.empty() && !outlook.lost()) return outlook;
      actions.clear();
    }
    G::legalMoves(state, moves);
    if (actions.empty()) return Outlook::lossIn(0);
    if (outlook.lost()) actions.clear();
    return outlook;
  }

  [[nodiscard]] Result result(const Position& position) const override {
    return G::result(stateOf(position));
  }

  [[nodiscard]] int evaluate(const Position& position) const override {
    if constexpr (HasEvaluate<G>) {
      return (position.mover == Side::White ? 1 : -1) * G::evaluate(stateOf(position));
    }
    return 0;
  }

  [[nodiscard]] std::optional<std::string> spell(Move move) const override {
    if constexpr (HasSpell<G>) return G::spell(move);
    return std::nullopt;
  }

  [[nodiscard]] std::string whyImpossible(const Position& position) const override {
    if constexpr (HasWhyImpossible<G>) return std::string(G::whyImpossible(stateOf(position)));
    return {};
  }

  [[nodiscard]] bool fieldsHold(const Position& position, Action action) const override {
    const State next = stateAfter(position, action);
    return stateOf(positionOf(next)) == next;
  }

  void features(const Position& position, Features& words) const override {
    Bits64* const derived = writeRawFeatures(position, words);
    if (narrowGrid_) {
      writeDerivedFeatures(*narrowGrid_, position, derived);
    } else {
      writeDerivedFeatures(grid(), position, derived);
    }
  }

 private:
  using State = G::State;

  static std::vector<PositionField> listFields() {
    State state{};
    FieldLister lister;
    G::describe(state, lister);
    if (lister.mostSquares == 64 && G::kSpec.board.squares() > 64) {
      throw InputError("on a board of over 64 squares, its sets must be Bits128");
    }
    return lister.fields;
  }

  static std::vector<PlaneProgram::Plane> derivePlanes(PlaneProgram& program, const Planes& sets) {
    if constexpr (HasDerivedPlanes<G>) {
      const auto planes = G::derivedPlanes(program, sets);
      return {planes.begin(), planes.end()};
    }
    return {};
  }

  template <class Bits>
  static void writeDerivedFeatures(const Grid<Bits>& board, const Position& position,
                                   Bits64* next) {
    if constexpr (HasDerivedPlanes<G>) {
      std::array<Bits, Position::kMaxSets> sets;
      std::ranges::copy(position.sets, sets.begin());
      for (const Bits plane : G::derivedPlanes(board, sets)) {
        *next++ = lowHalf(plane);
        if constexpr (sizeof plane > sizeof(Bits64)) *next++ = highHalf(plane);
      }
    }
  }

  [[nodiscard]] MoversView viewOf(Side mover) const {
    return {.black = mover == Side::Black,
            .turned = isTurnedFor(mover),
            .board = spec().board,
            .cells = cells()};
  }

  [[nodiscard]] State stateOf(const Position& position) const {
    State state{};
    state.mover = position.mover;
    FieldReader reader(viewOf(position.mover), position);
    G::describe(state, reader);
    return state;
  }

  [[nodiscard]] Position positionOf(State state) const {
    Position position{.mover = state.mover};
    FieldWriter writer(viewOf(state.mover), position);
    G::describe(state, writer);
    return position;
  }

  [[nodiscard]] State stateAfter(const Position& position, Action action) const {
    return G::after(stateOf(position),
                    seenBy(position.mover, actions().move(action).value_or(Move{})));
  }

  std::optional<Grid<Bits64>> narrowGrid_ =
      spec().board.squares() <= 64 ? std::optional(Grid<Bits64>(spec().board)) : std::nullopt;
};

}  // namespace btz
