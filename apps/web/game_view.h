// Games as the page sends and shows them; page/types.d.ts has the shapes.
#pragma once

#include <nlohmann/json.hpp>

#include "arena/records/pgn.h"

namespace btz {

/// The `record` of a request. Throws InputError or nlohmann::json::exception.
std::pair<Game, GameRecord> gameIn(const nlohmann::json& request);
Line lineIn(const Game& game, const Position& start, const nlohmann::json& moves);
nlohmann::json recordView(const Game& game, const GameRecord& record);

nlohmann::json moveView(const Game& game, const Position& position, Action action);

nlohmann::json aboutView(const Game& game);

/// The record's moves, and every position of `shown` with its legal moves: all that the page knows
/// of the rules.
nlohmann::json viewOf(const Game& game, const GameRecord& record, const Line& shown);

}  // namespace btz
