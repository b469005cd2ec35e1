#include "apps/report/drawings.h"

#include <fmt/format.h>

#include "apps/report/chart.h"
#include "core/notation.h"

namespace btz {
namespace {

struct Activity {
  const char* metric;
  const char* label;
  const char* colour;
};

constexpr std::array kActivities{Activity{"selfplay_seconds", "self-play", "#33597a"},
                                 Activity{"learn_seconds", "learning", "#4f8f8a"},
                                 Activity{"gate_seconds", "gate", "#b8860b"},
                                 Activity{"waiting_seconds", "waiting", "#999"}};

double secondsOf(const RunGroup& group, const Activity& activity) {
  double sum = 0;
  for (const ReportedRun* run : group.runs) sum += run->history.total(activity.metric);
  return sum;
}

/// From this size on, a cell has room for its name or its piece's letter.
constexpr double kLabelledCell = 36;

/// `letter` is as in a FEN, or 0.
void drawContent(Svg& svg, Point corner, double cell, char letter, const std::string& name) {
  const Point middle{corner.x + cell / 2, corner.y + cell / 2};
  const bool labelled = cell >= kLabelledCell;
  if (letter == 0) {
    if (labelled) svg.text(middle, name, "middle", "#8a939b");
  } else if (letter == '*') {
    svg.rectangle(corner, {cell, cell}, Svg::kFaintInk);
  } else {
    const auto kind = static_cast<char>(std::toupper(letter));
    const bool white = letter == kind;
    svg.circle(middle, cell * 0.32, white ? "#fff" : Svg::kInk, Svg::kInk);
    if (labelled && kind != 'P') svg.text(middle, {&kind, 1}, "middle", white ? Svg::kInk : "#fff");
  }
}

void drawBoard(Svg& svg, Point corner, double side, const Game& game, const Line& line) {
  const BoardSize board = game.shape().board;
  const double cell = side / std::max(board.width, board.height);
  const std::string before = game.letters(line.start());
  const std::string after = game.letters(line.position());
  for (Square square = 0; square < board.squares(); ++square) {
    const int file = square % board.width;
    const int row = board.height - 1 - square / board.width;
    const bool changed = before[square] != after[square];
    if (!has(game.cells(), square)) continue;
    // Hexagons have the same neighbours as squares in columns that are each half a cell lower.
    const bool hexagons = game.about().cells == Cells::Hexagons;
    const double drop = hexagons ? (file - (board.width - 1) / 2.0) / 2 : 0;
    const Point at{corner.x + file * cell, corner.y + (row + drop) * cell};
    const char* shade =
        (file + square / board.width) % (hexagons ? 3 : 2) == 0 ? "#cfd6dc" : "#eef1f4";
    svg.rectangle(at, {cell, cell}, changed ? "#f3cf7a" : shade);
    drawContent(svg, at, cell, after[square], board.name(square, Side::White));
  }
}

}  // namespace

std::string timeSplitSvg(std::span<const RunGroup> groups) {
  constexpr double kWidth = 460;
  constexpr double kBar = 26;
  Svg svg(kWidth);
  double y = 0;
  for (const RunGroup& group : groups) {
    double all = 0;
    for (const Activity& activity : kActivities) all += secondsOf(group, activity);
    if (all <= 0) continue;
    svg.text({0, y + 10}, group.label, "start");
    for (double x = 0; const Activity& activity : kActivities) {
      const double share = secondsOf(group, activity) / all;
      svg.rectangle({x, y + 20}, {share * kWidth, kBar}, activity.colour,
                    fmt::format("{}: {:.1f}%", activity.label, 100 * share));
      if (share > 0.05) {
        svg.text({x + share * kWidth / 2, y + 20 + kBar / 2}, fmt::format("{:.0f}%", 100 * share),
                 "middle", "#fff");
      }
      x += share * kWidth;
    }
    y += kBar + 28;
  }
  if (y == 0) return {};
  std::vector<Series> legend;
  legend.reserve(kActivities.size());
  for (const Activity& activity : kActivities) {
    legend.push_back({activity.label, activity.colour, Series::Style::Dots, {}});
  }
  return svg.finished(drawLegend(svg, {0, y + 10}, kWidth, legend), "Shares of the threads' time");
}

std::string positionSvg(const Game& game, const Position& position) {
  constexpr double kCaption = 24;
  const BoardSize board = game.shape().board;
  const Point size{std::max(board.width, 4) * kLabelledCell, board.height * kLabelledCell};
  Svg svg(size.x);
  // A notebook may have a dark theme.
  svg.rectangle({0, 0}, {size.x, size.y + kCaption}, "#fff");
  drawBoard(svg, {0, 0}, kLabelledCell * std::max(board.width, board.height), game, Line(position));
  svg.text({size.x / 2, size.y + kCaption / 2},
           game.isOver(position) ? "The game is over"
                                 : fmt::format("{} to move", nameOf(position.mover)),
           "middle");
  return svg.finished(size.y + kCaption, toFen(game, position));
}

std::string openingsSvg(const Game& game, const OpeningCounts& counts) {
  constexpr std::size_t kShown = 6;
  constexpr double kSide = 136;
  constexpr double kPitch = 160;
  if (counts.games == 0) return {};
  Svg svg(kShown * kPitch - (kPitch - kSide));
  const BoardSize board = game.shape().board;
  const double cell = kSide / std::max(board.width, board.height);
  double x = 0;
  for (const auto& [line, games] :
       std::span(counts.openings).first(std::min(kShown, counts.openings.size()))) {
    drawBoard(svg, {x, 0}, kSide, game, line);
    const Point under{x + cell * board.width / 2, cell * board.height + 14};
    svg.text(under, lineText(game, line.start(), line.actions()), "middle");
    svg.text({under.x, under.y + 16}, fmt::format("{:.0f}%", 100.0 * games / counts.games),
             "middle", Svg::kFaintInk);
    x += kPitch;
  }
  return svg.finished(cell * board.height + 40, "The commonest openings");
}

}  // namespace btz
