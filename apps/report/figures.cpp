#include "apps/report/figures.h"

#include <fmt/format.h>

#include "apps/report/chart.h"
#include "apps/report/drawings.h"
#include "apps/report/findings.h"

namespace btz {
namespace {

using enum Series::Style;

Figure figureOf(std::string title, std::string caption, const Chart& chart) {
  Figure figure{std::move(title), std::move(caption), chartSvg(chart), chart.yLabel, {}};
  for (const Series& series : chart.series) {
    for (const auto [x, middle, low, high] : series.points) {
      Datum& datum = figure.data.emplace_back(Datum{.series = series.label, .x = x, .y = middle});
      if (low < high && std::isfinite(low)) datum.low = low;
      if (low < high && std::isfinite(high)) datum.high = high;
    }
  }
  return figure;
}

std::string strengthLabel(const std::optional<PlayerSpec>& anchor) {
  constexpr double kRoomForName = 150;
  if (!anchor) return "Elo";
  const std::optional<std::uint64_t> nodes = anchor->timeControl.limits.nodes;
  if (anchor->source == "baseline" && nodes)
    return fmt::format("Elo over the baseline at {} nodes", *nodes);
  const std::string name = anchorName(*anchor);
  return "Elo over " + (Svg::widthOf(name) < kRoomForName ? name : "the anchor");
}

/// Charts against the amount of training, with one colour for each group.
class TrainingCharts {
 public:
  TrainingCharts(std::span<const RunGroup> groups, const std::string& x) : groups_(groups) {
    std::vector<double> lengths;
    for (const RunGroup& group : groups) {
      for (const ReportedRun* run : group.runs) {
        lengths.push_back(run->history.x());
        for (const ReportedChange& change : run->changes)
          marks_.push_back({change.x, group.colour});
      }
    }
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    logX_ = longest > 4 * shortest;
    if (x != "seconds") {
      xLabel_ = x == "games" ? "Games played" : "Positions played";
    } else if (longest > 4 * 3600) {
      std::tie(xUnit_, xLabel_) = std::pair(3600, "Training time (hours)");
    } else if (longest > 4 * 60) {
      std::tie(xUnit_, xLabel_) = std::pair(60, "Training time (minutes)");
    }
  }

  [[nodiscard]] Chart metric(const std::string& name, const std::string& yLabel, double scale = 1,
                             std::optional<double> reference = {}) const {
    Chart chart = empty(yLabel, logX_, reference);
    for (const RunGroup& group : groups_) addGroup(chart, group, curvesOf(group, name, scale));
    // No metric is negative, and those that are scaled are percentages.
    for (Series& series : chart.series) {
      for (Spread& point : series.points) {
        point.low = std::max(point.low, 0.0);
        if (scale > 1) point.high = std::min(point.high, scale);
      }
    }
    return chart;
  }

  [[nodiscard]] Chart loss(const std::string& name, const std::string& yLabel) const {
    Chart chart = metric(name, yLabel);
    for (const RunGroup& group : groups_) {
      std::vector<Spread> unseen = combined(curvesOf(group, "unseen_" + name, 1), logX_);
      for (Spread& point : unseen) point.low = point.high = point.middle;
      chart.series.push_back({group.label + ", unseen games", group.colour, Dashed, unseen, false});
    }
    chart.series.push_back({"training", Svg::kFaintInk, Solid, {}});
    chart.series.push_back({"unseen games", Svg::kFaintInk, Dashed, {}});
    return chart;
  }

  [[nodiscard]] Figure gateMatches() const {
    std::string caption = "Each candidate plays the best net so far.";
    Chart chart = metric("gate/score", "Candidate's score (%)", 100, 50);
    if (groups_.size() == 1 && groups_[0].runs.size() == 1) {
      const History& history = groups_[0].runs[0]->history;
      chart.series.insert(chart.series.begin(),
                          {dots("accepted", colourOf(5), history.gateScores(true)),
                           dots("refused", colourOf(1), history.gateScores(false))});
      if (history.gateStride() > 1) {
        caption += fmt::format(" The line is of all matches, the dots of one in {}.",
                               history.gateStride());
      }
    }
    return figureOf("Gate matches", caption, chart);
  }

  [[nodiscard]] Figure ratings(const Strength& strength) const {
    Chart chart = empty(strengthLabel(strength.anchor), true, 0);
    bool unbounded = false;
    for (const RunGroup& group : groups_) {
      std::vector<Curve> curves;
      std::vector<Spread> intervals;
      for (const ReportedRun* run : group.runs) {
        Curve& curve = curves.emplace_back();
        for (const auto& [net, rating, elo] : strength.runs.at(run).nets) {
          if (net.x > 0) curve.push_back({net.x, elo});
          intervals.push_back(
              {net.x, elo, rating.low.value_or(-kForever), rating.high.value_or(kForever)});
          unbounded = unbounded || (net.x > 0 && !rating.elo);
        }
      }
      if (curves.size() == 1) {
        chart.series.push_back(seriesOf(group, LineAndDots, intervals));
      } else {
        addGroup(chart, group, curves);
      }
    }
    std::string caption =
        ratingMethod(strength) +
        " A single run's band is the 95% interval of each lead over the anchor. Much of its width "
        "is common to all points, so they compare better than it suggests; an --anchor among the "
        "nets narrows it. The net before any training has no place on this axis.";
    if (unbounded) {
      caption +=
          " There were too few games to bound every rating on both sides; such a point is a rough "
          "guess, and in a single run's curve it is hollow.";
    }
    return figureOf("Strength", caption, chart);
  }

 private:
  [[nodiscard]] Chart empty(const std::string& yLabel, bool logX,
                            std::optional<double> reference) const {
    return {.xLabel = xLabel_,
            .yLabel = yLabel,
            .logX = logX,
            .xUnit = xUnit_,
            .reference = reference,
            .series = {},
            .marks = marks_};
  }

  [[nodiscard]] Series seriesOf(const RunGroup& group, Series::Style style,
                                std::vector<Spread> points) const {
    return {group.label, group.colour, style, std::move(points), groups_.size() > 1};
  }

  /// `curves` are those of its runs.
  void addGroup(Chart& chart, const RunGroup& group, std::span<const Curve> curves) const {
    const std::vector<Spread> mean = combined(curves, chart.logX);
    chart.series.push_back(seriesOf(group, Solid, mean));
    for (std::size_t index = 0; index < curves.size(); ++index) {
      const std::vector<Spread> rest = pastTheMean(curves[index], mean, chart.logX);
      if (!rest.empty())
        chart.series.push_back({group.runs[index]->name, group.colour, Thin, rest, false});
    }
  }

  static Series dots(const std::string& label, const char* colour, const Curve& shares) {
    Series series{label, colour, Dots, {}};
    for (const auto [x, share] : shares)
      series.points.push_back({x, 100 * share, 100 * share, 100 * share});
    return series;
  }

  [[nodiscard]] std::vector<Curve> curvesOf(const RunGroup& group, const std::string& name,
                                            double scale) const {
    std::vector<Curve> curves;
    for (const ReportedRun* run : group.runs) {
      std::vector<Mean> means;
      for (const auto& [at, count] : run->history.means(name)) {
        means.push_back({.at = {at.x, scale * at.y}, .count = count});
      }
      curves.push_back(smoothed(std::move(means), logX_));
    }
    return curves;
  }

  std::span<const RunGroup> groups_;
  std::vector<Mark> marks_;
  bool logX_;
  double xUnit_ = 1;
  const char* xLabel_ = "Training time (seconds)";
};

}  // namespace

std::vector<Figure> figuresOf(const ReportContent& content) {
  const std::vector<RunGroup>& groups = content.groups;
  const TrainingCharts charts(groups, content.x);
  std::vector<Figure> figures{
      charts.ratings(content.strength),
      figureOf("Policy loss",
               "Cross-entropy with the search's policy. The targets change as the net learns, so a "
               "level loss does not mean a level strength.",
               charts.loss("policy_loss", "Policy loss (nats)")),
      figureOf("Value loss", "A loss on unseen games far above the training loss means memorising.",
               charts.loss("value_loss", "Value loss (nats)")),
      figureOf("Learning rate", "That of each generation's last step.",
               charts.metric("learning_rate", "Learning rate", 1, 0)),
      charts.gateMatches(),
      figureOf("Gate refusals",
               "Chance alone refuses a few. Only near 100% does the best net stay as it is.",
               charts.metric("gate/refused", "Candidates refused (%)", 100, 100)),
      figureOf("Self-play throughput", "On all threads, by the clock.",
               charts.metric("positions_per_second", "Positions a second", 1, 0)),
      figureOf("Learning throughput", "By the clock, so the cap on reuse holds it down.",
               charts.metric("samples_learned_per_second", "Samples a second", 1, 0)),
      figureOf("Game length", "In self-play, with the random plies that begin a game.",
               charts.metric("game_length", "Plies")),
      figureOf("White's share of wins", "In self-play.",
               charts.metric("white_wins", "Won by White (%)", 100, 50)),
      figureOf("Policy entropy", "Of the net, on unseen games.",
               charts.metric("policy_entropy", "Entropy (nats)")),
      timeSplitFigure(groups)};
  // Most runs have none of these, so the page does not list them as missing.
  for (const Figure& figure :
       {figureOf("Draws", "In self-play.", charts.metric("draws", "Drawn (%)", 100, 0)),
        figureOf("Workers", "Those that have lately sent games.",
                 charts.metric("workers/active", "Workers", 1, 0)),
        figureOf("Games from workers", "Taken in by the trainer.",
                 charts.metric("workers/games_per_second", "Games a second", 1, 0)),
        figureOf("Games dropped", "Their net was too old. Many mean more workers than are of use.",
                 charts.metric("workers/stale_games_per_second", "Games a second", 1, 0)),
        figureOf("Wins kept", "By the net's first choice, in solved positions that can be spoilt.",
                 charts.metric("exact/keeps_win", "Kept (%)", 100)),
        figureOf("Winners foreseen", "By the sign of the net's value, in solved positions.",
                 charts.metric("exact/right_sign", "Right (%)", 100))}) {
    if (!figure.svg.empty()) figures.push_back(figure);
  }
  for (const RunGroup& group : groups) figures.push_back(openingsFigure(*group.runs[0]));
  return figures;
}

}  // namespace btz
