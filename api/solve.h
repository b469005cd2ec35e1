#pragma once

#include "api/common/json.h"
#include "api/common/monitor.h"
#include "train/backend.h"

namespace btz {

struct SolveOptions {
  static constexpr Range kMegabytesRange{1, 1e8};
  static constexpr Range kSecondsRange{0.001, 1e9};

  std::optional<std::string> game;
  std::optional<std::string> fen;
  /// Orders the moves; "none" leaves that to the baseline's evaluation. By default the shipped one.
  std::optional<std::string> net;
  std::optional<int> threads;
  std::optional<double> megabytes;
  double seconds = kForever;
  bool allMoves = false;
};

struct Solution {
  std::string game;
  Side mover;
  /// Open if the time ran out, or an interrupt came.
  Verdict verdict;
  /// One move that keeps the win or the draw, or all, in alphabetical order.
  std::vector<std::string> moves;
  std::vector<std::string> line;
  /// The line is the quickest win against the longest defence.
  bool quickest;
  std::uint64_t positions;
  double seconds;
};

/// Throws InputError.
Solution solve(const SolveOptions& options, const Backend& backend, Monitor& monitor);

/// What `solve` would find, if a win or a loss is near enough to need no net, large table or
/// thread. Trying takes a fraction of a millisecond.
std::optional<Solution> solveAtOnce(const Game& game, const Position& position, bool allMoves);

Json toJson(const Solution& solution);

}  // namespace btz
