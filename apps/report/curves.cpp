#include "apps/report/curves.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "arena/seed_statistics.h"
#include "base/clock.h"

namespace btz {
namespace {

constexpr int kMostStretches = 60;
constexpr int kFewestStretches = 20;

double shareOfWay(double from, double to, double x, bool logX) {
  if (from == to) return 0;
  return logX ? std::log(x / from) / std::log(to / from) : (x - from) / (to - from);
}

double heightAt(const Curve& curve, double x, bool logX) {
  const auto after = std::ranges::lower_bound(curve, x, {}, &Point::x);
  if (after == curve.begin()) return after->y;
  return std::lerp(after[-1].y, after->y, shareOfWay(after[-1].x, after->x, x, logX));
}

/// `means` are in the order of x.
Curve stretchMeans(std::span<const Mean> means, int count, bool logX) {
  std::map<int, Mean> stretches;
  for (const Mean& mean : means) {
    const double share = shareOfWay(means.front().at.x, means.back().at.x, mean.at.x, logX);
    stretches[std::min(static_cast<int>(share * count), count - 1)].add(mean);
  }
  Curve curve;
  for (const auto& [number, mean] : stretches) curve.push_back(mean.at);
  return curve;
}

void sortByX(std::vector<Mean>& means) {
  std::ranges::sort(means, {}, [](const Mean& mean) { return mean.at.x; });
}

/// Where the curves have their points; several share a few dozen places.
Curve placesOf(std::span<const Curve> curves, bool logX) {
  if (curves.size() == 1) return curves[0];
  std::vector<Mean> all;
  for (const Curve& curve : curves) {
    for (const Point point : curve) all.push_back({.at = point, .count = 1});
  }
  sortByX(all);
  return stretchMeans(all, kMostStretches, logX);
}

}  // namespace

void Mean::add(const Mean& more) {
  count += more.count;
  at = {std::lerp(at.x, more.at.x, more.count / count),
        std::lerp(at.y, more.at.y, more.count / count)};
}

Curve smoothed(std::vector<Mean> means, bool logX) {
  sortByX(means);
  const auto size = static_cast<int>(means.size());
  const int count = std::clamp(size / kPointsPerStretch, kFewestStretches, kMostStretches);
  const int atEachEnd = std::min(size / count, kPointsPerStretch);
  const std::span all(means);
  Curve curve = stretchMeans(all.first(atEachEnd), 1, logX);
  for (const Curve& part : {stretchMeans(all.subspan(atEachEnd, size - 2 * atEachEnd), count, logX),
                            stretchMeans(all.last(atEachEnd), 1, logX)}) {
    curve.insert(curve.end(), part.begin(), part.end());
  }
  return curve;
}

std::vector<Spread> combined(std::span<const Curve> curves, bool logX) {
  // A mean would jump where a curve joins or leaves it. Only a run that is far longer than the
  // shortest is worth that.
  constexpr double kFarLonger = 1.25;
  double shortest = kForever;
  std::size_t count = 0;
  for (const Curve& curve : curves) {
    if (curve.empty()) continue;
    shortest = std::min(shortest, curve.back().x);
    ++count;
  }
  std::vector<Spread> spreads;
  for (const Point place : placesOf(curves, logX)) {
    std::vector<double> heights;
    for (const Curve& curve : curves) {
      // Runs of one length end a moment apart, and the band should not collapse there.
      if (curve.empty() || place.x < 0.9 * curve.front().x || place.x > 1.02 * curve.back().x)
        continue;
      heights.push_back(heightAt(curve, std::min(place.x, curve.back().x), logX));
    }
    if (heights.empty() || (heights.size() < count && place.x < kFarLonger * shortest)) continue;
    const auto [mean, margin] = meanOf(heights);
    spreads.push_back({place.x, mean, mean - margin, mean + margin});
  }
  return spreads;
}

}  // namespace btz
