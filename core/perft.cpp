#include "core/perft.h"

namespace btz {
namespace {

/// For a depth of 2 or more: the last ply is counted, not played.
template <SearchRules Rules>
std::uint64_t leaves(const Rules& rules, const typename Rules::State state, int depth) {
  ActionList actions;
  rules.legalActions(state, actions);
  std::uint64_t sum = 0;
  if (depth == 2) {
    for (const Action action : actions) sum += rules.countActions(rules.after(state, action));
  } else {
    for (const Action action : actions) sum += leaves(rules, rules.after(state, action), depth - 1);
  }
  return sum;
}

}  // namespace

std::uint64_t perft(const Game& game, const Position& position, int depth) {
  if (depth == 0) return 1;
  return game.visit(position, [&](const auto& rules, const auto& state) -> std::uint64_t {
    return depth == 1 ? rules.countActions(state) : leaves(rules, state, depth);
  });
}

}  // namespace btz
