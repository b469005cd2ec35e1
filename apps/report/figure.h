#pragma once

#include <optional>
#include <string>
#include <vector>

namespace btz {

/// A number that a figure shows.
struct Datum {
  std::string series;
  std::optional<double> x;
  double y;
  /// The ends of its 95% interval, where it has them.
  std::optional<double> low;
  std::optional<double> high;
};

struct Figure {
  std::string title;
  std::string caption;
  /// Empty if there is nothing to show.
  std::string svg;
  /// What the data's `y` is.
  std::string yLabel;
  std::vector<Datum> data;
};

}  // namespace btz
