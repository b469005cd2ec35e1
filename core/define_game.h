// The one header that a game's file includes. docs/own-game.md has a tutorial.
#pragma once

#include <array>
#include <string>

#include "core/rules/compiled_game.h"
#include "core/rules/registration.h"

namespace btz {

/// Names the first thing that `G` lacks, in place of a page of errors from where it is used.
template <class G>
consteval bool isCompleteGame() {
// NOLINTNEXTLINE(*-macro-usage): only a literal can be the text of a static_assert.
#define BTZERO_NEEDS(what, ...)                              \
  if constexpr (!std::bool_constant<(__VA_ARGS__)>::value) { \
    static_assert(sizeof(G) == 0, "a game needs " what);     \
    return false;                                            \
  } else
  BTZERO_NEEDS(
      "static inline const GameSpec kSpec", requires {
        { G::kSpec } -> std::same_as<const GameSpec&>;
      })
  BTZERO_NEEDS("a struct State", requires { (typename G::State{}); })
  BTZERO_NEEDS(
      "a member Side mover in its State", requires(G::State state) {
        { state.mover } -> std::same_as<Side&>;
      })
  BTZERO_NEEDS("bool operator==(const State&) const = default; in its State",
               std::equality_comparable<typename G::State>)
  BTZERO_NEEDS(
      "static void describe(State&, auto& fields)",
      requires(G::State state, FieldLister lister, FieldReader reader) {
        G::describe(state, lister);
        G::describe(state, reader);
      })
  BTZERO_NEEDS(
      "static void legalMoves(const State&, Moves&)",
      requires(const G::State state, Moves moves) { G::legalMoves(state, moves); })
  BTZERO_NEEDS(
      "static State after(State, Move)", requires(const G::State state) {
        { G::after(state, Move{}) } -> std::same_as<typename G::State>;
      })
  BTZERO_NEEDS(
      "static Result result(const State&)", requires(const G::State state) {
        { G::result(state) } -> std::same_as<Result>;
      })
  BTZERO_NEEDS(
      "its lookAhead to be static Outlook lookAhead(const State&, Moves&)",
      !HasLookAhead<G> || requires(const G::State state, Moves moves) {
        { G::lookAhead(state, moves) } -> std::same_as<Outlook>;
      })
  BTZERO_NEEDS(
      "its evaluate to be static int evaluate(const State&)",
      !HasEvaluate<G> || requires(const G::State state) {
        { G::evaluate(state) } -> std::same_as<int>;
      })
  BTZERO_NEEDS(
      "its spell to be static std::string spell(Move)", !HasSpell<G> || requires {
        { G::spell(Move{}) } -> std::convertible_to<std::string>;
      })
  BTZERO_NEEDS(
      "its whyImpossible to be static std::string whyImpossible(const State&)",
      !HasWhyImpossible<G> ||
          requires(const G::State state) { std::string(G::whyImpossible(state)); })
  BTZERO_NEEDS(
      "both static std::string fenFields(const State&) and static std::size_t "
      "readFenFields(std::span<const std::string>, State&), or neither",
      !HasOwnFen<G> || requires(G::State state, std::span<const std::string> words) {
        { G::fenFields(state) } -> std::convertible_to<std::string>;
        { G::readFenFields(words, state) } -> std::convertible_to<std::size_t>;
      })
  BTZERO_NEEDS(
      "its derivedPlanes to be static auto derivedPlanes(auto& board, const auto& sets)",
      !requires { &G::derivedPlanes; })
  BTZERO_NEEDS(
      "its extraPlanes to be static auto extraPlanes(auto& board, const auto& sets)",
      !requires { &G::extraPlanes; }) {
    return true;
  }
#undef BTZERO_NEEDS
}

/// Throws InputError if the game is declared wrongly.
template <class G>
const GameRules& compiledRules() {
  // Never destroyed, since a daemon thread of Python's may still be searching as the process ends.
  static const auto& kGame = *new CompiledGame<G>();
  return kGame;
}

template <class G>
Registration registrationOf(bool tested) noexcept {
  if constexpr (isCompleteGame<G>()) {
    return Registration({.spec = &G::kSpec, .rules = compiledRules<G>, .tested = tested});
  }
}

}  // namespace btz

// The build sets this for the games in games/; see `Registration::Entry::tested`.
#ifndef BTZERO_TESTED
#define BTZERO_TESTED false  // NOLINT(*-macro-usage)
#endif

/// Puts the game into the program. The variable is not const, so that two files' games with one
/// class name fail to link, and do not silently become one.
// NOLINTNEXTLINE(*-macro-usage)
#define BTZERO_GAME(Game) \
  btz::Registration registered##Game = btz::registrationOf<Game>(BTZERO_TESTED)
