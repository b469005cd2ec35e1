#pragma once

#include "arena/players/player.h"
#include "core/evaluator.h"
#include "mcts/options.h"

namespace btz {

/// PUCT with a net, in graphs of `capacity` nodes. With one slot, `threads` share its search.
PlayerFactory netPlayer(const Game& game, std::shared_ptr<const Net> net,
                        const SearchOptions& options, std::size_t capacity, int threads = 1);

/// No search and no look ahead: a legal move by the net's prior^(1/temperature), or its best at 0.
PlayerFactory policyPlayer(const Game& game, std::shared_ptr<const Net> net, float temperature);

PlayerFactory baselinePlayer(const Game& game, std::size_t tableBytes);

PlayerFactory randomPlayer(const Game& game);

/// A "net" that knows nothing: even priors, and the result of one random game as the value.
std::shared_ptr<const Net> rolloutNet(const Game& game);

}  // namespace btz
