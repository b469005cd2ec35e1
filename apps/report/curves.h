// From thousands of noisy generations of several runs to one line and its band.
#pragma once

#include <vector>

#include "apps/report/svg.h"

namespace btz {

/// In the order of x.
using Curve = std::vector<Point>;

/// An end of the interval that nothing bounds is infinite.
struct Spread {
  double x;
  double middle;
  double low;
  double high;
};

/// Of `count` points.
struct Mean {
  Point at{};
  double count = 0;

  void add(const Mean& more);
};

/// The fewest points that a smoothed curve averages, where it has enough.
inline constexpr int kPointsPerStretch = 6;

/// The means of a few dozen stretches of equal width, between those of the first and the last few
/// points, so that a long curve keeps its ends. With `logX`, x must be above 0.
Curve smoothed(std::vector<Mean> means, bool logX);

/// The mean of the curves and its 95% interval, where all reach; well past the shortest, of the
/// rest.
std::vector<Spread> combined(std::span<const Curve> curves, bool logX);

}  // namespace btz
