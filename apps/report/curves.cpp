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
  if (std::ranges::any_of(curves, [](const Curve& curve) { return curve.empty(); })) return {};
  double first = -kForever;
  double last = kForever;
  for (const Curve& curve : curves) {
    first = std::max(first, curve.front().x);
    last = std::min(last, curve.back().x);
  }
  if (first > last) return {};

  std::vector<double> places{first};
  for (const Point place : placesOf(curves, logX)) {
    if (place.x > first && place.x < last) places.push_back(place.x);
  }
  if (last > first) places.push_back(last);
  std::vector<Spread> spreads;
  std::vector<double> heights(curves.size());
  for (const double x : places) {
    std::ranges::transform(curves, heights.begin(),
                           [&](const Curve& curve) { return heightAt(curve, x, logX); });
    const auto [mean, margin] = meanOf(heights);
    spreads.push_back({x, mean, mean - margin, mean + margin});
  }
  return spreads;
}

std::vector<Spread> pastTheMean(const Curve& curve, std::span<const Spread> mean, bool logX) {
  // Runs of one length end a moment apart, which is not worth a line.
  constexpr double kLonger = 1.1;
  const double end = mean.empty() ? -kForever : mean.back().x;
  if (curve.empty() || curve.back().x <= kLonger * end) return {};
  std::vector<Spread> rest;
  const auto add = [&](double x, double y) { rest.push_back({x, y, y, y}); };
  if (!mean.empty()) add(end, heightAt(curve, end, logX));
  for (const auto [x, y] : curve) {
    if (x > end) add(x, y);
  }
  return rest;
}

}  // namespace btz
