// What the matches of a report show, in words.
#pragma once

#include "apps/report/strength.h"

namespace btz {

struct Finding {
  /// "standard is stronger than quick".
  std::string verdict;
  std::string evidence;
};

Finding findingOf(const HeadToHead& match);
/// `x` is the unit of the charts.
Finding findingOf(const std::string& run, const LateGain& gain, const std::string& x);
/// Of runs that differ only in their seeds.
Finding findingOf(const std::string& group, std::span<const LateGain> gains);

/// "the baseline", or another player's name.
std::string anchorName(const PlayerSpec& anchor);

/// How the nets were rated, and what to keep in mind about it.
std::string ratingMethod(const Strength& strength);

/// "1,234".
std::string withCommas(double number);

}  // namespace btz
