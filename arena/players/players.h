#pragma once

#include "arena/players/player.h"
#include "core/evaluator.h"
#include "mcts/options.h"

namespace btz {

/// PUCT with a net, in graphs of `capacity` nodes. With one slot, `threads` share its search.
PlayerFactory netPlayer(const Game& game, std::shared_ptr<const Net> net,
                        const SearchOptions& options, std::size_t capacity, int threads = 1);

PlayerFactory baselinePlayer(const Game& game, std::size_t tableBytes);

PlayerFactory randomPlayer(const Game& game);

/// Names and values, as "setoption" takes them.
using OptionList = std::vector<std::pair<std::string, std::string>>;

/// Told each line that goes to an engine or comes from it, on any thread. An engine has a process
/// for each game that is played at once; they are numbered as they start.
using TrafficObserver = std::function<void(int process, bool sent, std::string_view line)>;

/// Another program that speaks UGI or UCI, started by a shell command. It forfeits a game in which
/// it dies, hangs or plays an illegal move. If it has never started, or lacks the game or an
/// option, the factory throws InputError. `interrupt` ends any wait for it.
PlayerFactory externalPlayer(const Game& game, std::string command, OptionList options = {},
                             const std::atomic<bool>* interrupt = nullptr,
                             TrafficObserver observe = {});

/// A "net" that knows nothing: even priors, and the result of one random game as the value.
std::shared_ptr<const Net> rolloutNet(const Game& game);

}  // namespace btz
