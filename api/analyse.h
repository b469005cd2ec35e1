#pragma once

#include "api/common/json.h"
#include "api/common/monitor.h"
#include "arena/analysis/analyser.h"
#include "arena/analysis/player_summary.h"
#include "train/backend.h"

namespace btz {

struct AnalyseOptions {
  /// Used where it plays the game; else the shipped net is, or else random rollouts.
  std::optional<std::string> net;
  /// For records whose headers name none.
  std::optional<std::string> game;
  /// For each position.
  std::optional<std::uint32_t> nodes;
  std::optional<int> threads;
  /// Only the games of this player; with `losses`, only those that it lost.
  std::optional<std::string> player;
  bool losses = false;
};

struct PositionAnalysis {
  Game game;
  Position position;
  /// Every legal move, best first.
  std::vector<ExaminedMove> moves;
};

/// Throws InputError.
PositionAnalysis analysePosition(const std::string& fen, const AnalyseOptions& options,
                                 const Backend& backend);

struct GamesAnalysis {
  std::vector<ReviewedGame> games;
  /// The whole name of the player that was asked for.
  std::optional<std::string> player;

  /// Of that player, or else of all. They refer to `games`.
  [[nodiscard]] std::vector<PlayerSummary> summaries() const;
};

/// Reviews the games in `file` ("-" is standard input), and saves them annotated in any `out`. A
/// game with a fault is reviewed up to it. Throws InputError.
GamesAnalysis analyseGames(const std::string& file, const std::optional<std::string>& out,
                           const AnalyseOptions& options, const Backend& backend, Monitor& monitor);

Json toJson(const PositionAnalysis& analysis);
Json toJson(const ReviewedGame& reviewed);
Json toJson(const PlayerSummary& summary);

}  // namespace btz
