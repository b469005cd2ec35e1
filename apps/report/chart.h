#pragma once

#include <cstdint>
#include <optional>

#include "apps/report/curves.h"

namespace btz {

struct Series {
  enum class Style : std::uint8_t { Solid, Thin, Dashed, LineAndDots, Dots };

  std::string label;
  const char* colour;
  Style style;
  /// A band is drawn from the lows to the highs. A dot without both is hollow.
  std::vector<Spread> points;
  bool inLegend = true;
};

/// A place on the x axis, drawn as a dotted line.
struct Mark {
  double x;
  const char* colour;
};

struct Chart {
  std::string xLabel;
  std::string yLabel;
  /// Points at 0 are then not drawn.
  bool logX = false;
  /// What the axis shows as 1.
  double xUnit = 1;
  /// A level that the eye should compare with.
  std::optional<double> reference;
  std::vector<Series> series;
  std::vector<Mark> marks;
};

std::string chartSvg(Chart chart);

/// Draws the labels of `series` in rows from `corner` on, and returns the y below them.
double drawLegend(Svg& svg, Point corner, double right, std::span<const Series> series);

}  // namespace btz
