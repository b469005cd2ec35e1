#pragma once

#include "apps/report/strength.h"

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

/// All that a report shows.
struct ReportContent {
  std::vector<RunGroup> groups;
  /// The unit that the runs' histories were kept in.
  std::string x;
  Strength strength;
  std::vector<Figure> figures;
};

/// From the rest of the content.
std::vector<Figure> figuresOf(const ReportContent& content);

/// A row for each match that the page leads with, and for each number that a figure shows.
std::string dataCsv(const ReportContent& content);

}  // namespace btz
