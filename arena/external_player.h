#pragma once

#include "arena/players/player.h"

namespace btz {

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

}  // namespace btz
