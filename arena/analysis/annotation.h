// A review in words, and as comments in its record.
#pragma once

#include "arena/analysis/analyser.h"
#include "arena/records/record_reader.h"

namespace btz {

struct ReviewedGame {
  ReadGame read;
  Review review;
  /// In its file, from 1.
  std::size_t number = 0;
};

struct SideSummary {
  void add(const ReviewedMove& move);

  int moves = 0;
  std::array<int, 4> byJudgement{};
  double meanLoss = 0;
};

SideSummary summaryOf(const Review& review, Side side);

/// After the move: "White 62%", "Black wins in 3", or "a proven draw".
std::string evaluationText(const ReviewedMove& move);
/// "mistake; b2b3 was better", or nothing for a sound move.
std::string adviceText(const Game& game, const ReviewedMove& move);

/// The record's own comments stay, before ours.
std::string annotatedPgn(const ReviewedGame& reviewed);

}  // namespace btz
