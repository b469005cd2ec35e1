#pragma once

#include "api/evaluate.h"
#include "arena/solved_test_set.h"

namespace btz {

struct ExactResult {
  std::string game;
  std::string player;
  std::uint64_t seed;
  std::size_t positions;
  std::size_t spoilableWins;
  std::uint64_t nodes;
  Accuracy byChance;
  Accuracy withoutSearch;
  Accuracy withSearch;
};

/// Measures the one of `options.players`, a net, on that many solved positions. Throws InputError.
ExactResult measureAccuracy(const EvalOptions& options, int positions, const Backend& backend,
                            Monitor& monitor);

Json toJson(const ExactResult& result);

}  // namespace btz
