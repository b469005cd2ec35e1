// The defaults that follow a run's budget, threads and game.
#pragma once

#include <string>

#include "train/config/config.h"

namespace btz {

/// Gives a key's value as text. It may read the keys that come before it in settings.cpp.
using DefaultRule = std::string (*)(const Config&, const Family&);

namespace derived {

/// About how many samples a game of self-play gives, with its restarts.
double positionsInGame(const Config& config);

std::string hidden(const Config& config, const Family& family);
std::string valueHidden(const Config& config, const Family& family);
std::string moveClasses(const Config& config, const Family& family);
std::string channels(const Config& config, const Family& family);
std::string simulations(const Config& config, const Family& family);
std::string gamesPerThread(const Config& config, const Family& family);
std::string openingPlies(const Config& config, const Family& family);
std::string maxReuse(const Config& config, const Family& family);
std::string batch(const Config& config, const Family& family);
std::string replicas(const Config& config, const Family& family);
std::string maxSteps(const Config& config, const Family& family);
std::string rate(const Config& config, const Family& family);
std::string weightDecay(const Config& config, const Family& family);

}  // namespace derived

}  // namespace btz
