#pragma once

#include <vector>

#include "api/common/json.h"
#include "core/conformance.h"

namespace btz {

struct ListedGame {
  Game game;
  bool hasShippedNet;
};

/// Every game, and every board of Breakthrough that has a shipped net, by name.
std::vector<ListedGame> listGames();

struct CheckedGame {
  Game game;
  ConformanceReport report;
};

/// Throws InputError, which names the rule that is broken.
CheckedGame checkGame(const std::string& name);

Json toJson(const std::vector<ListedGame>& games);
Json toJson(const CheckedGame& checked);

}  // namespace btz
