#include "apps/report/figures.h"

#include <fmt/format.h>

#include "apps/report/chart.h"
#include "apps/report/drawings.h"

namespace btz {
namespace {

using enum Series::Style;

/// Charts whose x is the training time, with one colour for each group.
class TimeCharts {
 public:
  explicit TimeCharts(std::span<const RunGroup> groups) : groups_(groups) {
    std::vector<double> lengths;
    for (const RunGroup& group : groups) {
      for (const ReportedRun* run : group.runs) lengths.push_back(run->history.total("seconds"));
    }
    const auto [shortest, longest] = std::ranges::minmax(lengths);
    logX_ = longest > 4 * shortest;
    if (longest > 4 * 60) std::tie(unit_, unitName_) = std::pair(60, "minutes");
    if (longest > 4 * 3600) std::tie(unit_, unitName_) = std::pair(3600, "hours");
  }

  [[nodiscard]] Chart metric(const std::string& name, const std::string& yLabel, double scale = 1,
                             std::optional<double> reference = {}) const {
    Chart chart = empty(yLabel, logX_, reference);
    for (const RunGroup& group : groups_) {
      chart.series.push_back({legendOf(group), group.colour, Solid, spreadOf(group, name, scale)});
    }
    return chart;
  }

  [[nodiscard]] bool logged(const std::string& name) const {
    return std::ranges::any_of(
        groups_, [&](const RunGroup& group) { return !spreadOf(group, name, 1).empty(); });
  }

  [[nodiscard]] Chart loss(const std::string& name, const std::string& yLabel) const {
    Chart chart = metric(name, yLabel);
    for (const RunGroup& group : groups_) {
      std::vector<Spread> unseen = spreadOf(group, "unseen_" + name, 1);
      for (Spread& point : unseen) point.low = point.high = point.middle;
      chart.series.push_back({"", group.colour, Dashed, unseen});
    }
    chart.series.push_back({"training", Svg::kFaintInk, Solid, {}});
    chart.series.push_back({"unseen games", Svg::kFaintInk, Dashed, {}});
    return chart;
  }

  [[nodiscard]] Figure gateMatches() const {
    Figure figure{"Gate matches", "Each candidate plays the best net so far.", ""};
    Chart chart = metric("gate/score", "Candidate's score (%)", 100, 50);
    if (groups_.size() == 1 && groups_[0].runs.size() == 1) {
      const History& history = groups_[0].runs[0]->history;
      chart.series.insert(chart.series.begin(),
                          {dots("accepted", colourOf(5), history.gateScores(true)),
                           dots("refused", colourOf(1), history.gateScores(false))});
      if (history.gateStride() > 1) {
        figure.caption += fmt::format(" The line is of all matches, the dots of one in {}.",
                                      history.gateStride());
      }
    }
    figure.svg = chartSvg(chart);
    return figure;
  }

  [[nodiscard]] Chart strength() const {
    Chart chart = empty("Elo over the baseline", true, 0);
    chart.width = 940;
    for (const RunGroup& group : groups_) {
      std::vector<Curve> curves;
      std::vector<Spread> intervals;
      for (const ReportedRun* run : group.runs) {
        Curve& curve = curves.emplace_back();
        for (const auto& [seconds, rating] : run->snapshots) {
          if (seconds <= 0 || !rating.elo || !rating.low || !rating.high) continue;
          curve.push_back({seconds / unit_, *rating.elo});
          intervals.push_back({seconds / unit_, *rating.elo, *rating.low, *rating.high});
        }
      }
      const bool alone = curves.size() == 1;
      chart.series.push_back({legendOf(group), group.colour, alone ? LineAndDots : Solid,
                              alone ? intervals : combined(curves, true)});
    }
    return chart;
  }

 private:
  [[nodiscard]] Chart empty(const std::string& yLabel, bool logX,
                            std::optional<double> reference) const {
    return {.xLabel = fmt::format("Training time ({})", unitName_),
            .yLabel = yLabel,
            .logX = logX,
            .reference = reference,
            .series = {}};
  }

  [[nodiscard]] Series dots(const std::string& label, const char* colour,
                            const Curve& shares) const {
    Series series{label, colour, Dots, {}};
    for (const auto [seconds, share] : shares) {
      series.points.push_back({seconds / unit_, 100 * share, 100 * share, 100 * share});
    }
    return series;
  }

  [[nodiscard]] std::string legendOf(const RunGroup& group) const {
    return groups_.size() > 1 ? group.label : "";
  }

  [[nodiscard]] std::vector<Spread> spreadOf(const RunGroup& group, const std::string& name,
                                             double scale) const {
    std::vector<Curve> curves;
    for (const ReportedRun* run : group.runs) {
      std::vector<Mean> means;
      for (const auto& [at, count] : run->history.means(name)) {
        means.push_back({.at = {at.x / unit_, scale * at.y}, .count = count});
      }
      curves.push_back(smoothed(std::move(means), logX_));
    }
    return combined(curves, logX_);
  }

  std::span<const RunGroup> groups_;
  bool logX_;
  double unit_ = 1;
  const char* unitName_ = "seconds";
};

}  // namespace

std::vector<Figure> figuresOf(std::span<const RunGroup> groups, const std::string& ratingMethod) {
  const TimeCharts charts(groups);
  std::vector<Figure> figures{
      {"Strength",
       ratingMethod + " A single run's band is the 95% interval of each lead over the baseline; "
                      "the step from one point to the next is known better. A snapshot that no "
                      "chain of wins or draws "
                      "links to the baseline both ways has no rating, and is left out.",
       chartSvg(charts.strength()), true},
      {"Policy loss", "Cross-entropy with the search's policy.",
       chartSvg(charts.loss("policy_loss", "Policy loss (nats)"))},
      {"Value loss", "A loss on unseen games far above the training loss means memorising.",
       chartSvg(charts.loss("value_loss", "Value loss (nats)"))},
      charts.gateMatches(),
      {"Gate refusals", "Where this rises steeply, the best net is standing still.",
       chartSvg(charts.metric("refusals", "Candidates refused so far", 1, 0))},
      {"Self-play throughput", "On all threads, by the clock.",
       chartSvg(charts.metric("positions_per_second", "Positions a second", 1, 0))},
      {"Learning throughput", "By the clock, so the cap on reuse holds it down.",
       chartSvg(charts.metric("samples_per_second", "Samples a second", 1, 0))},
      {"Game length", "In self-play, with the random plies that begin a game.",
       chartSvg(charts.metric("game_length", "Plies"))},
      {"White's share of wins", "In self-play.",
       chartSvg(charts.metric("white_wins", "Won by White (%)", 100, 50))},
      {"Policy entropy", "Of the net, on unseen games.",
       chartSvg(charts.metric("policy_entropy", "Entropy (nats)"))},
      {"Where the time went", "Over all threads. Saving counts as waiting.", timeSplitSvg(groups)}};
  const auto addIfLogged = [&](const std::string& metric, Figure figure, const std::string& yLabel,
                               double scale, std::optional<double> reference) {
    if (!charts.logged(metric)) return;
    figure.svg = chartSvg(charts.metric(metric, yLabel, scale, reference));
    figures.push_back(std::move(figure));
  };
  addIfLogged("draws", {"Draws", "In self-play."}, "Drawn (%)", 100, 0);
  addIfLogged("workers/active", {"Workers", "Those that have lately sent games."}, "Workers", 1, 0);
  addIfLogged("workers/games", {"Games from workers", "Taken in by the trainer."}, "Games so far",
              1, 0);
  addIfLogged("workers/stale_games",
              {"Games dropped", "Their net was too old. Many mean more workers than are of use."},
              "Games so far", 1, 0);
  addIfLogged("exact/keeps_win",
              {"Wins kept", "By the net's first choice, in solved positions that can be spoilt."},
              "Kept (%)", 100, {});
  addIfLogged("exact/right_sign",
              {"Winners foreseen", "By the sign of the net's value, in solved positions."},
              "Right (%)", 100, {});
  for (const RunGroup& group : groups) {
    const ReportedRun& run = *group.runs[0];
    figures.push_back({"Commonest openings",
                       fmt::format("Among the {} games in the replay window of {} that began "
                                   "without random plies.",
                                   run.openings.games, run.name),
                       openingsSvg(run.game, run.openings), true});
  }
  return figures;
}

}  // namespace btz
