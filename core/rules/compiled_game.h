#pragma once

#include <algorithm>
#include <utility>

#include "base/refuse.h"
#include "core/rules/field_visitors.h"
#include "core/rules/moves.h"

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
concept HasOwnFen = requires { &G::fenFields; } || requires { &G::readFenFields; };
template <class G>
concept HasMirrorSquare = requires { &G::mirrorSquare; };
template <class G>
concept HasDerivedPlanes = requires {
  G::derivedPlanes(std::declval<PlaneProgram&>(),
                   std::declval<const std::array<PlaneProgram::Plane, Position::kMaxSets>&>());
} || requires { &G::derivedPlanes; };
template <class G>
concept HasExtraPlanes = requires {
  G::extraPlanes(std::declval<PlaneProgram&>(),
                 std::declval<const std::array<PlaneProgram::Plane, Position::kMaxSets>&>());
} || requires { &G::extraPlanes; };

/// The game's functions see the board as the side to move does, as a `Position` holds it.
template <class G>
concept HasMoversView = G::kMoversView;

/// In place of legalMoves, after, lookAhead and moveUrgency, the game gives tuned forms that work
/// on action numbers, and are those of `GameRules`.
template <class G>
concept IsTuned = HasMoversView<G> && requires(const G game, G::State state, ActionList& actions) {
  { game.survey(state, actions) } -> std::same_as<Outlook>;
};

/// A game's class `G`, behind the interface of all games.
template <class G>
class CompiledGame final : public GameRules {
 public:
  using State = G::State;

  explicit CompiledGame(const GameSpec& spec = G::kSpec, G game = G(),
                        CounterCode code = CounterCode::Exact)
      : GameRules(spec, declaration(spec), code), game_(std::move(game)) {}

  [[nodiscard]] const G& game() const { return game_; }

  static State stateOf(const Position& position, const MoversView& view) {
    State state{};
    state.mover = position.mover;
    FieldReader reader(view, position);
    G::describe(state, reader);
    return state;
  }

  static void write(State state, const MoversView& view, Position& position) {
    position.mover = state.mover;
    FieldWriter writer(view, position);
    G::describe(state, writer);
  }

  void legalActions(const Position& position, ActionList& actions) const override {
    list(stateOf(position), actions);
  }

  void play(const Position& position, Action action, Position& next) const override {
    write(after(stateOf(position), action), next);
  }

  Outlook survey(const Position& position, ActionList& actions) const override {
    const State state = stateOf(position);
    if constexpr (IsTuned<G>) {
      return game_.survey(state, actions);
    } else {
      actions.clear();
      if (const Result ended = game_.result(state); ended != Result::Unfinished) {
        return {.verdict = verdictOf(ended, position.mover), .plies = 0};
      }
      Moves moves(*this, viewerOf(state), actions);
      Outlook outlook = Outlook::open();
      if constexpr (HasLookAhead<G>) {
        outlook = game_.lookAhead(state, moves);
        if (!actions.empty() && !outlook.lost()) return outlook;
        actions.clear();
      }
      game_.legalMoves(state, moves);
      if (actions.empty()) return Outlook::lossIn(0);
      if (outlook.lost()) actions.clear();
      return outlook;
    }
  }

  [[gnu::flatten]] void features(const Position& position, [[maybe_unused]] bool withExtra,
                                 Features& words) const override {
    onNarrowestGrid([&]<class Bits>([[maybe_unused]] const Grid<Bits>& board) {
      [[maybe_unused]] Bits64* next = writeFieldFeatures<Bits>(position, words);
      // Not by a loop, so that the sets which the game never reads cost nothing.
      [[maybe_unused]] const auto sets = [&]<std::size_t... kSet>(std::index_sequence<kSet...>) {
        return std::array{static_cast<Bits>(position.sets[kSet])...};
      }(std::make_index_sequence<Position::kMaxSets>());
      // A copy, which no write to `words` can change, so the two recipes can share their work.
      [[maybe_unused]] const Grid<Bits> algebra = board;
      if constexpr (HasDerivedPlanes<G>) {
        for (const Bits plane : G::derivedPlanes(algebra, sets)) putPlane(plane, next);
      }
      if constexpr (HasExtraPlanes<G>) {
        if (withExtra) writeExtraFeatures(G::extraPlanes(algebra, sets), position.mover, words);
      }
    });
  }

  void mirror(Position& position) const override {
    onNarrowestGrid([&]<class Bits>(const Grid<Bits>& board) {
      for (Bits128& squares : std::span(position.sets).first(sets())) {
        squares = HasMirrorSquare<G> ? mirroredOneByOne(squares)
                                     : board.mirrored(static_cast<Bits>(squares));
      }
    });
  }

  [[nodiscard]] std::uint64_t perft(const Position& position, int depth) const override {
    if (depth == 0) return 1;
    return depth == 1 ? countActions(stateOf(position)) : leaves(stateOf(position), depth);
  }

  [[nodiscard]] Result result(const Position& position) const override {
    return game_.result(stateOf(position));
  }

  [[nodiscard]] int evaluate(const Position& position) const override {
    if constexpr (HasEvaluate<G>) {
      // More would pass for a forced win.
      constexpr int kMost = 20'000;
      const int lead = std::clamp(game_.evaluate(stateOf(position)), -kMost, kMost);
      return HasMoversView<G> || position.mover == Side::White ? lead : -lead;
    }
    return 0;
  }

  [[nodiscard]] int urgency(const Position& position, Action action) const override {
    if constexpr (IsTuned<G>) {
      return game_.urgency(stateOf(position), action);
    } else if constexpr (requires { &G::moveUrgency; }) {
      const State state = stateOf(position);
      // More would outrank the move that the baseline's table holds.
      return std::clamp(game_.moveUrgency(state, moveOf(state, action)), 0, 10'000);
    }
    return 0;
  }

  [[nodiscard]] std::optional<std::string> spell(Move move) const override {
    if constexpr (HasSpell<G>) return game_.spell(move);
    return std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> fenFields(const Position& position) const override {
    if constexpr (HasOwnFen<G>) return game_.fenFields(stateOf(position));
    return std::nullopt;
  }

  std::optional<std::size_t> readFenFields(std::span<const std::string> words,
                                           Position& position) const override {
    if constexpr (HasOwnFen<G>) {
      State state = stateOf(position);
      const std::size_t taken = game_.readFenFields(words, state);
      write(state, position);
      return std::min(taken, words.size());
    }
    return std::nullopt;
  }

  [[nodiscard]] std::string whyImpossible(const Position& position) const override {
    if constexpr (HasWhyImpossible<G>) return std::string(game_.whyImpossible(stateOf(position)));
    return {};
  }

  [[nodiscard]] TurnInProgress turnInProgress(const Position& position) const override {
    if constexpr (requires { &G::turnInProgress; }) {
      const State state = stateOf(position);
      TurnInProgress turn = game_.turnInProgress(state);
      turn.frozen = viewOf(state.mover).of(turn.frozen);
      return turn;
    }
    return {};
  }

  [[nodiscard]] bool fieldsHold(const Position& position, Action action) const override {
    const State next = after(stateOf(position), action);
    Position written;
    write(next, written);
    return stateOf(written) == next && inRange(written);
  }

  [[nodiscard]] const GameRules& withRoundedCounters() const override {
    if (counters() == 0) return *this;
    static const auto& kRounded = *new CompiledGame(spec(), game_, CounterCode::Rounded);
    return kRounded.roundsCounters() ? kRounded : *this;
  }

 private:
  static Declaration declaration(const GameSpec& spec) {
    State state{};
    FieldLister lister;
    G::describe(state, lister);
    if (lister.mostSquares == 64 && spec.board.squares() > 64) {
      refuse("on a board of over 64 squares, its sets must be Bits128");
    }
    if (HasMoversView<G> && spec.sides == Sides::Differ) {
      refuse("with kMoversView, its .sides must be Alike or Opposite");
    }
    if (!HasMoversView<G> && std::ranges::any_of(spec.moves, &MoveKind::mayLeave)) {
      refuse("directedOrOff in its .moves needs kMoversView");
    }
    if (!HasOwnFen<G> &&
        std::ranges::count(lister.fields, PositionField::Kind::Hidden, &PositionField::kind) > 0) {
      refuse("with a hidden set, it needs fenFields and readFenFields");
    }
    Declaration declared{
        .fields = lister.fields, .derivedPlanes = derivedPlanes, .extraPlanes = extraPlanes};
    if constexpr (HasMirrorSquare<G>) declared.mirrorSquare = G::mirrorSquare;
    return declared;
  }

  static std::vector<PlaneProgram::Plane> derivedPlanes(PlaneProgram& program, const Planes& sets) {
    if constexpr (HasDerivedPlanes<G>) {
      const auto planes = G::derivedPlanes(program, sets);
      return {planes.begin(), planes.end()};
    }
    return {};
  }

  static std::vector<PlaneProgram::Plane> extraPlanes(PlaneProgram& program, const Planes& sets) {
    if constexpr (HasExtraPlanes<G>) {
      const auto planes = G::extraPlanes(program, sets);
      return {planes.begin(), planes.end()};
    }
    return {};
  }

  template <class Work>
  void onNarrowestGrid(const Work& work) const {
    if (narrowGrid_) {
      work(*narrowGrid_);
    } else {
      work(grid());
    }
  }

  /// The side for which the game's own squares must be turned, to give the mover's view.
  static Side viewerOf(const State& state) { return HasMoversView<G> ? Side::White : state.mover; }

  [[nodiscard]] MoversView viewOf(Side mover) const {
    if constexpr (HasMoversView<G>) return {.board = spec().board};
    return {.black = mover == Side::Black,
            .turned = isTurnedFor(mover),
            .board = spec().board,
            .cells = spec().cells};
  }

  [[nodiscard]] State stateOf(const Position& position) const {
    return stateOf(position, viewOf(position.mover));
  }
  void write(const State& state, Position& position) const {
    write(state, viewOf(state.mover), position);
  }

  [[nodiscard]] Move moveOf(const State& state, Action action) const {
    return seenBy(viewerOf(state), actions().move(action).value_or(Move{}));
  }

  [[nodiscard]] State after(const State& state, Action action) const {
    if constexpr (IsTuned<G>) {
      return game_.after(state, action);
    } else {
      return game_.after(state, moveOf(state, action));
    }
  }

  void list(const State& state, ActionList& actions) const {
    if constexpr (IsTuned<G>) {
      game_.legalActions(state, actions);
    } else {
      actions.clear();
      Moves moves(*this, viewerOf(state), actions);
      if (game_.result(state) == Result::Unfinished) game_.legalMoves(state, moves);
    }
  }

  [[nodiscard]] std::size_t countActions(const State& state) const {
    if constexpr (IsTuned<G>) {
      return game_.countActions(state);
    } else {
      ActionList actions;
      list(state, actions);
      return actions.size();
    }
  }

  /// For a depth of 2 or more: the last ply is counted, not played.
  [[nodiscard]] std::uint64_t leaves(const State state, int depth) const {
    ActionList actions;
    list(state, actions);
    std::uint64_t sum = 0;
    if (depth == 2) {
      for (const Action action : actions) sum += countActions(after(state, action));
    } else {
      for (const Action action : actions) sum += leaves(after(state, action), depth - 1);
    }
    return sum;
  }

  G game_;
  std::optional<Grid<Bits64>> narrowGrid_ =
      spec().board.squares() <= 64 ? std::optional(Grid<Bits64>(spec().board)) : std::nullopt;
};

}  // namespace btz
