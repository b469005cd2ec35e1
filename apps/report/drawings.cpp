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
                                 Activity{"waiting_seconds", "waiting", "#777"}};

double secondsOf(const RunGroup& group, const Activity& activity) {
  double sum = 0;
  for (const ReportedRun* run : group.runs) sum += run->history.total(activity.metric);
  return sum;
}

/// From this size on, a cell has room for its name or its piece's letter.
constexpr double kLabelledCell = 36;
/// Not the ink, which a dark theme changes.
constexpr const char* kBlackPiece = "#111";

/// `letter` is as in a FEN, or 0.
void drawContent(Svg& svg, Point corner, double cell, char letter, const std::string& name) {
  const Point middle{corner.x + cell / 2, corner.y + cell / 2};
  const bool labelled = cell >= kLabelledCell;
  if (letter == 0) {
    if (labelled) svg.text(middle, name, "middle", "#8a939b");
  } else if (letter == '*') {
    svg.rectangle(corner, {cell, cell}, "#777");
  } else {
    const auto kind = static_cast<char>(std::toupper(letter));
    const bool white = letter == kind;
    svg.circle(middle, cell * 0.32, white ? "#fff" : kBlackPiece, kBlackPiece);
    if (labelled && kind != 'P')
      svg.text(middle, {&kind, 1}, "middle", white ? kBlackPiece : "#fff");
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
    if (!has(game.spec().cells, square)) continue;
    // Hexagons have the same neighbours as squares in columns that are each half a cell lower.
    const bool hexagons = game.spec().drawnAs == Cells::Hexagons;
    const double drop = hexagons ? (file - (board.width - 1) / 2.0) / 2 : 0;
    const Point at{corner.x + file * cell, corner.y + (row + drop) * cell};
    const char* shade =
        (file + square / board.width) % (hexagons ? 3 : 2) == 0 ? "#cfd6dc" : "#eef1f4";
    svg.rectangle(at, {cell, cell}, changed ? "#f3cf7a" : shade);
    drawContent(svg, at, cell, after[square], board.name(square, Side::White));
  }
}

}  // namespace

Figure timeSplitFigure(std::span<const RunGroup> groups) {
  constexpr double kWidth = Svg::kFigureWidth;
  constexpr double kBar = 26;
  Figure figure{.title = "Where the time went",
                .caption = "Over all threads. Saving counts as waiting.",
                .yLabel = "Share of the time (%)"};
  Svg svg(kWidth);
  double y = 0;
  for (const RunGroup& group : groups) {
    double all = 0;
    for (const Activity& activity : kActivities) all += secondsOf(group, activity);
    if (all <= 0) continue;
    y = svg.wrappedText({0, y + 10}, group.label, kWidth) - 10;
    for (double x = 0; const Activity& activity : kActivities) {
      const double share = secondsOf(group, activity) / all;
      svg.rectangle({x, y + 20}, {share * kWidth, kBar}, activity.colour,
                    fmt::format("{}: {:.1f}%", activity.label, 100 * share));
      figure.data.push_back({.series = group.label + ", " + activity.label, .y = 100 * share});
      if (share > 0.06) {
        svg.text({x + share * kWidth / 2, y + 20 + kBar / 2}, fmt::format("{:.0f}%", 100 * share),
                 "middle", "#fff");
      }
      x += share * kWidth;
    }
    y += kBar + 28;
  }
  if (y == 0) return figure;
  std::vector<Series> legend;
  legend.reserve(kActivities.size());
  for (const Activity& activity : kActivities) {
    legend.push_back({activity.label, activity.colour, Series::Style::Dots, {}});
  }
  figure.svg =
      svg.finished(drawLegend(svg, {0, y + 10}, kWidth, legend), "Shares of the threads' time");
  return figure;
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

Figure openingsFigure(const ReportedRun& run) {
  constexpr std::size_t kShown = 6;
  constexpr int kInRow = 3;
  constexpr double kSide = 136;
  constexpr double kPitch = (Svg::kFigureWidth - kSide) / (kInRow - 1);
  const auto& [openings, allGames] = run.openings;
  Figure figure{.title = "Commonest openings",
                .caption = fmt::format("Among the {} games in the replay window of {} that began "
                                       "without random plies.",
                                       allGames, run.name),
                .yLabel = "Share of the games (%)"};
  if (allGames == 0) return figure;

  const Game& game = run.game;
  const BoardSize board = game.shape().board;
  const double cell = kSide / std::max(board.width, board.height);
  const double rowHeight = cell * board.height + 48;
  Svg svg(Svg::kFigureWidth);
  Point corner{};
  for (std::size_t index = 0; index < std::min(kShown, openings.size()); ++index) {
    const auto& [line, games] = openings[index];
    const int row = static_cast<int>(index) / kInRow;
    const int column = static_cast<int>(index) % kInRow;
    corner = {column * kPitch, row * rowHeight};
    drawBoard(svg, corner, kSide, game, line);
    const std::string moves = lineText(game, line.start(), line.actions());
    const double percent = 100.0 * games / allGames;
    const Point under{corner.x + std::max(cell * board.width, 80.0) / 2,
                      corner.y + cell * board.height + 14};
    svg.text(under, moves, "middle");
    svg.text({under.x, under.y + 16}, fmt::format("{:.0f}%", percent), "middle", Svg::kFaintInk);
    figure.data.push_back({.series = run.name + ", " + moves, .y = percent});
  }
  figure.svg = svg.finished(corner.y + rowHeight - 8, "The commonest openings");
  return figure;
}

}  // namespace btz
