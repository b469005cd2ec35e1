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

/// The mean of all the curves and its 95% interval, so only where all of them reach.
std::vector<Spread> combined(std::span<const Curve> curves, bool logX);

/// The part of one of those curves that goes on well past their mean; all of it if there is none.
std::vector<Spread> pastTheMean(const Curve& curve, std::span<const Spread> mean, bool logX);

}  // namespace btz
