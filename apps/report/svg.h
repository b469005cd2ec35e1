#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace btz {

/// Any bytes as text in HTML or SVG, between tags or in an attribute.
std::string escaped(std::string_view text);

/// The nth of colours that the colour-blind can tell apart too (Okabe and Ito), on light or dark;
/// then a few more.
const char* colourOf(std::size_t index);

struct Point {
  double x;
  double y;
};

/// A drawing that needs no style sheet, so that it can be saved by itself.
class Svg {
 public:
  static constexpr const char* kInk = "#222";
  static constexpr const char* kFaintInk = "#666";
  static constexpr const char* kGridInk = "#e6e6e6";
  /// That of every figure. On a phone of 390 px, its letters are then still over 9 px.
  static constexpr double kFigureWidth = 460;
  static constexpr double kLineHeight = 15;

  explicit Svg(double width) : width_(width) {}

  void rectangle(Point corner, Point size, const char* fill, std::string_view tip = "");
  void circle(Point centre, double radius, const char* fill, const char* edge,
              std::string_view tip = "");
  /// `attributes` are added as they are.
  void line(const std::vector<Point>& points, const char* colour, double thickness,
            const char* attributes = "");
  void area(std::span<const Point> outline, const char* fill, double opacity);
  /// `alignment` is start, middle or end; `at` is halfway up the letters.
  void text(Point at, std::string_view words, const char* alignment, const char* colour = kInk,
            bool upright = true);

  /// From `at` to the right, in as many lines as it takes to stay left of `right`. Returns the y of
  /// the last.
  double wrappedText(Point at, std::string_view words, double right);

  /// Generous, since the reader's font is unknown.
  static double widthOf(std::string_view words);

  [[nodiscard]] std::string finished(double height, std::string_view description) const;

 private:
  double width_;
  std::string content_;
};

}  // namespace btz
