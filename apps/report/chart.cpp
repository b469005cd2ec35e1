#include "apps/report/chart.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "base/clock.h"

namespace btz {
namespace {

constexpr double kLeft = 66;
constexpr double kTop = 10;
constexpr double kBottom = 250;
constexpr const char* kDashes = R"(stroke-dasharray="5 3")";
constexpr const char* kDots = R"(stroke-dasharray="1 3")";

std::string tickText(double number, double largest) {
  if (number == 0) return "0";
  if (largest >= 1e6) return fmt::format("{:g}M", number / 1e6);
  if (largest >= 1e4) return fmt::format("{:g}k", number / 1e3);
  return fmt::format("{}{:g}", number < 0 ? "−" : "", std::abs(number));
}

/// Maps numbers to a stretch of the drawing, and knows round ones to mark.
class Axis {
 public:
  Axis(const std::vector<double>& numbers, bool logarithmic, double from, double to)
      : logarithmic_(logarithmic), from_(from), to_(to) {
    const auto [least, most] = std::ranges::minmax(numbers);
    const double span = scaled(most) - scaled(least);
    const double margin = span > 1e-9 * std::abs(most) ? 0.03 * span : 0.1 * std::abs(most) + 0.5;
    low_ = least == 0 && span > 0 ? 0 : scaled(least) - margin;
    high_ = scaled(most) + margin;
  }

  double operator()(double number) const {
    return std::lerp(from_, to_, (scaled(number) - low_) / (high_ - low_));
  }

  /// For a linear axis: its end, if the number lies beyond that.
  [[nodiscard]] double clipped(double number) const {
    return (*this)(std::clamp(number, low_, high_));
  }

  [[nodiscard]] std::vector<double> ticks() const {
    std::vector<double> ticks;
    if (logarithmic_ && high_ - low_ >= 1) {
      const auto multiples = high_ - low_ > 3 ? std::vector{1.0} : std::vector{1.0, 2.0, 5.0};
      for (auto power = static_cast<int>(std::floor(low_)); power <= high_; ++power) {
        for (const double multiple : multiples) ticks.push_back(multiple * std::pow(10, power));
      }
    } else {
      const double low = logarithmic_ ? std::pow(10, low_) : low_;
      const double high = logarithmic_ ? std::pow(10, high_) : high_;
      const double step = roundStep((high - low) / 7);
      for (auto index = std::llround(low / step); static_cast<double>(index) * step <= high;
           ++index) {
        ticks.push_back(static_cast<double>(index) * step);
      }
    }
    std::erase_if(ticks, [&](double tick) { return scaled(tick) < low_ || scaled(tick) > high_; });
    return ticks;
  }

 private:
  static double roundStep(double least) {
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : {1, 2, 5}) {
      if (multiple * power >= least) return multiple * power;
    }
    return 10 * power;
  }

  [[nodiscard]] double scaled(double number) const {
    return logarithmic_ ? std::log10(number) : number;
  }

  bool logarithmic_;
  double from_;
  double to_;
  double low_;
  double high_;
};

void drawBand(Svg& svg, const Series& series, const Axis& across, const Axis& up) {
  const auto isWide = [](const Spread& point) { return point.low < point.high; };
  if (std::ranges::none_of(series.points, isWide)) return;
  Curve outline;
  for (const Spread& point : series.points) {
    outline.push_back({across(point.x), up.clipped(point.high)});
    outline.insert(outline.begin(), {across(point.x), up.clipped(point.low)});
  }
  svg.area(outline, series.colour, 0.16);
}

void drawLine(Svg& svg, const Series& series, const Axis& across, const Axis& up) {
  using enum Series::Style;
  Curve line;
  for (const Spread& point : series.points) line.push_back({across(point.x), up(point.middle)});
  if (series.style != Dots)
    svg.line(line, series.colour, series.style == Thin ? 0.6 : 1.6,
             series.style == Dashed ? kDashes : "");
  if (series.style != Dots && series.style != LineAndDots && line.size() > 1) return;
  for (std::size_t i = 0; i < line.size(); ++i) {
    const auto [x, middle, low, high] = series.points[i];
    const bool bounded = std::isfinite(high - low);
    const double radius = series.style == Dots ? 1.6 : 2.6;
    svg.circle(line[i], bounded ? radius : 4, bounded ? series.colour : "none",
               bounded ? "none" : series.colour, fmt::format("{:.4g} at {:.3g}", middle, x));
  }
}

void drawFrame(Svg& svg, const Chart& chart, const Axis& across, const Axis& up, double right) {
  const std::vector<double> levels = up.ticks();
  for (const double level : levels) {
    svg.line({{kLeft, up(level)}, {right, up(level)}}, Svg::kGridInk, 1);
    svg.text({kLeft - 6, up(level)}, tickText(level, levels.back()), "end", Svg::kFaintInk);
  }
  const std::vector<double> places = across.ticks();
  for (const double tick : places) {
    svg.line({{across(tick), kBottom}, {across(tick), kBottom + 4}}, Svg::kInk, 1);
    svg.text({across(tick), kBottom + 14}, tickText(tick, chart.logX ? tick : places.back()),
             "middle", Svg::kFaintInk);
  }
  if (const auto level = chart.reference) {
    svg.line({{kLeft, up(*level)}, {right, up(*level)}}, "#888", 1);
  }
  svg.line({{kLeft, kTop}, {kLeft, kBottom}, {right, kBottom}}, Svg::kInk, 1);
  svg.text({(kLeft + right) / 2, kBottom + 32},
           chart.xLabel + (chart.logX ? ", on a logarithmic scale" : ""), "middle");
  svg.text({10, (kTop + kBottom) / 2}, chart.yLabel, "middle", Svg::kInk, false);
}

/// The heights that the axis must take in. Two seeds can give a band that would flatten all lines,
/// so bands get only so much room.
std::vector<double> heightsOf(const Chart& chart) {
  std::vector<double> heights;
  for (const Series& series : chart.series) {
    for (const Spread& point : series.points) heights.push_back(point.middle);
  }
  if (chart.reference) heights.push_back(*chart.reference);
  const auto [least, most] = std::ranges::minmax(heights);
  const double room = most > least ? (most - least) / 2 : kForever;
  for (const Series& series : chart.series) {
    for (const Spread& point : series.points) {
      for (const double end : {point.low, point.high}) {
        if (std::isfinite(end))
          heights.push_back(std::clamp(end, least >= 0 ? std::max(0.0, least - room) : least - room,
                                       most + room));
      }
    }
  }
  return heights;
}

}  // namespace

double drawLegend(Svg& svg, Point corner, double right, std::span<const Series> series) {
  constexpr double kRow = 17;
  Point at{right, corner.y - kRow};
  for (const auto& [label, colour, style, points, inLegend] : series) {
    if (!inLegend) continue;
    const double width = 30 + Svg::widthOf(label);
    if (at.x + width > right) at = {corner.x, at.y + kRow};
    if (style == Series::Style::Dots) {
      svg.circle({at.x + 13, at.y}, 4, colour, "none");
    } else {
      svg.line({at, {at.x + 18, at.y}}, colour, 2, style == Series::Style::Dashed ? kDashes : "");
    }
    at.y = svg.wrappedText({at.x + 23, at.y}, label, right);
    at.x += width;
  }
  return at.y + kRow / 2;
}

std::string chartSvg(Chart chart) {
  std::vector<double> xs;
  for (Series& series : chart.series) {
    std::erase_if(series.points, [&](const Spread& point) { return chart.logX && point.x <= 0; });
    for (Spread& point : series.points) xs.push_back(point.x /= chart.xUnit);
  }
  if (xs.empty()) return {};
  if (!chart.logX) xs.push_back(0);
  const double right = Svg::kFigureWidth - 18;
  const Axis across(xs, chart.logX, kLeft, right);
  const Axis up(heightsOf(chart), false, kBottom, kTop);

  Svg svg(Svg::kFigureWidth);
  drawFrame(svg, chart, across, up, right);
  for (const auto [x, colour] : chart.marks) {
    const double at = across(x / chart.xUnit);
    if (at > kLeft && at < right) svg.line({{at, kTop}, {at, kBottom}}, colour, 1, kDots);
  }
  for (const Series& series : chart.series) drawBand(svg, series, across, up);
  for (const Series& series : chart.series) drawLine(svg, series, across, up);
  const double height = drawLegend(svg, {8, kBottom + 54}, right, chart.series);
  return svg.finished(height, chart.yLabel + " against " + chart.xLabel);
}

}  // namespace btz
