#pragma once

#include "api/common/tournament.h"

namespace btz {

struct RateOptions : RatingOptions {
  std::vector<std::string> players;
  /// A run directory stands for all its snapshots.
  bool snapshots = false;
};

struct Ratings {
  std::string game;
  std::uint64_t seed;
  /// Best first.
  std::vector<Standing> standings;
};

/// After an interrupt, the ratings are from the games so far. Throws InputError.
Ratings rate(const RateOptions& options, const Backend& backend, Monitor& monitor);

Json toJson(const Ratings& ratings);

}  // namespace btz
