#include "apps/report/svg.h"

#include <array>

#include <fmt/format.h>

#include "base/system/text_file.h"
#include "base/text.h"

namespace btz {
namespace {

std::string coordinates(std::span<const Point> points) {
  std::string text;
  for (const auto [x, y] : points) text += fmt::format("{:.1f},{:.1f} ", x, y);
  return text;
}

bool continuesCharacter(unsigned char byte) { return (byte & 0xc0) == 0x80; }

std::string tooltip(std::string_view tip) {
  return tip.empty() ? "" : "<title>" + escaped(tip) + "</title>";
}

}  // namespace

std::string escaped(std::string_view text) {
  std::string safe;
  for (const unsigned char letter : withPlainSpacing(decodeText(text))) {
    if (std::string_view("<>&\"'").find(static_cast<char>(letter)) != std::string_view::npos) {
      safe += fmt::format("&#{};", static_cast<int>(letter));
    } else {
      safe += letter < ' ' && letter != '\n' ? ' ' : static_cast<char>(letter);
    }
  }
  return safe;
}

const char* colourOf(std::size_t index) {
  constexpr std::array kColours{"#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9",
                                "#8a6fd1", "#999999", "#a6761d", "#7cae00", "#e7298a", "#00b5ad"};
  return kColours[index % kColours.size()];
}

void Svg::rectangle(Point corner, Point size, const char* fill, std::string_view tip) {
  content_ += fmt::format(
      R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}">{}</rect>)", corner.x,
      corner.y, size.x, size.y, fill, tooltip(tip));
}

void Svg::circle(Point centre, double radius, const char* fill, const char* edge,
                 std::string_view tip) {
  content_ +=
      fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="{}">{}</circle>)",
                  centre.x, centre.y, radius, fill, edge, tooltip(tip));
}

void Svg::line(const std::vector<Point>& points, const char* colour, double thickness,
               const char* attributes) {
  content_ += fmt::format(R"(<polyline points="{}" fill="none" stroke="{}" stroke-width="{}" {}/>)",
                          coordinates(points), colour, thickness, attributes);
}

void Svg::area(std::span<const Point> outline, const char* fill, double opacity) {
  content_ += fmt::format(R"(<polygon points="{}" fill="{}" fill-opacity="{}"/>)",
                          coordinates(outline), fill, opacity);
}

void Svg::text(Point at, std::string_view words, const char* alignment, const char* colour,
               bool upright) {
  content_ += fmt::format(
      R"x(<text transform="translate({:.1f} {:.1f}){}" y="4" text-anchor="{}" fill="{}">{}</text>)x",
      at.x, at.y, upright ? "" : " rotate(-90)", alignment, colour, escaped(words));
}

double Svg::widthOf(std::string_view words) {
  double width = 0;
  for (const unsigned char byte : words) {
    const bool wide = byte >= 0xc0 || (byte >= '@' && byte <= 'Z') || byte == 'm' || byte == 'w' ||
                      byte == '%' || byte == '=' || byte == '+' || byte == '~';
    if (!continuesCharacter(byte)) width += wide ? 12 : 7.4;
  }
  return width;
}

double Svg::wrappedText(Point at, std::string_view words, double right) {
  for (;; at.y += kLineHeight) {
    std::size_t end = 0;
    while (end < words.size() && (end == 0 || continuesCharacter(words[end]) ||
                                  at.x + widthOf(words.substr(0, end + 1)) <= right))
      ++end;
    if (const std::size_t gap = words.substr(0, end).find_last_of(" ,/");
        end < words.size() && gap != std::string_view::npos && gap > end / 2)
      end = gap + 1;
    text(at, words.substr(0, end), "start");
    words.remove_prefix(end);
    if (words.empty()) return at.y;
  }
}

std::string Svg::finished(double height, std::string_view description) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {:.0f} {:.0f}" role="img" aria-label="{}" )"
      R"(font-family="Helvetica, Arial, sans-serif" font-size="12" stroke-linejoin="round">{}</svg>)",
      width_, height, escaped(description), content_);
}

}  // namespace btz
