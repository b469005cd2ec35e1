#include "apps/report/findings.h"

#include <cmath>

#include <fmt/format.h>

#include "arena/seed_statistics.h"
#include "base/text.h"

namespace btz {
namespace {

std::string trainingText(double amount, const std::string& x) {
  if (x != "seconds") return withCommas(amount) + ' ' + x;
  return amount < 60 ? fmt::format("{:.3g} s", amount) : clockText(amount);
}

}  // namespace

Finding findingOf(const HeadToHead& match) {
  const auto& [ahead, behind] = match.names;
  Finding finding{
      .verdict = match.lead.isAboveZero()
                     ? fmt::format("{} is stronger than {}", ahead, behind)
                     : fmt::format("{} is not clearly stronger than {}", ahead, behind),
      .evidence = fmt::format("It scores {:.1f}% of {} games: Elo {}", 100 * match.score.share(),
                              match.score.games(), describe(match.lead))};
  if (match.seeds > 1) finding.evidence += fmt::format(", over {} pairs of runs", match.seeds);
  finding.evidence += '.';
  if (match.seeds > 1 && !match.lead.isAboveZero() && estimateElo(match.score).isAboveZero()) {
    finding.evidence += fmt::format(
        " These nets are stronger, but other seeds might give others. The interval allows for "
        "that, and {} seeds are too few to narrow it: train more seeds.",
        match.seeds);
  }
  return finding;
}

Finding findingOf(const std::string& run, const LateGain& gain, const std::string& x) {
  const EloEstimate estimate = estimateElo(gain.score);
  const char* verdict = estimate.isAboveZero() ? "is still improving" : "shows no clear late gain";
  if (estimate.isBelowZero()) verdict = "has become weaker";
  return {.verdict = run + ' ' + verdict,
          .evidence = fmt::format(
              "Its net after {} scores {:.1f}% of {} games against its net after {}: Elo {}.",
              trainingText(gain.to.x, x), 100 * gain.score.share(), gain.score.games(),
              trainingText(gain.from.x, x), describe(estimate))};
}

Finding findingOf(const std::string& group, std::span<const LateGain> gains) {
  int improving = 0;
  int weaker = 0;
  std::vector<Lead> leads;
  std::vector<std::string> elos;
  for (const LateGain& gain : gains) {
    const EloEstimate estimate = estimateElo(gain.score);
    improving += estimate.isAboveZero() ? 1 : 0;
    weaker += estimate.isBelowZero() ? 1 : 0;
    leads.push_back(leadOf(gain.score));
    elos.push_back(describe(estimate));
  }
  std::vector<std::string> verdicts;
  if (weaker > 0) verdicts.push_back(fmt::format("has become weaker in {} of them", weaker));
  if (improving > 0) verdicts.push_back(fmt::format("is still improving in {} of them", improving));
  // What no one run shows, all of them together may.
  const EloEstimate mean = meanLead(leads).asElo();
  if (weaker == 0 && mean.isBelowZero()) verdicts.emplace_back("has become weaker on average");
  if (improving == 0 && mean.isAboveZero()) verdicts.emplace_back("is still improving on average");
  return {.verdict = group + ' ' +
                     (verdicts.empty() ? "shows no clear late gain" : joined(verdicts, ", and ")),
          .evidence = fmt::format("Against its net of halfway, in {} games, each run has Elo {}.",
                                  gains[0].score.games(), joined(elos, "; "))};
}

std::string anchorName(const PlayerSpec& anchor) {
  return anchor.label == "baseline" ? "the baseline" : anchor.label;
}

std::string ratingMethod(const Strength& strength) {
  if (!strength.anchor) return "";
  const PlayerSpec& anchor = *strength.anchor;
  std::string text = fmt::format(
      "{} of the best net, rated by a tournament at {}, in {} games or more each. The anchor, "
      "at 0, is {}.",
      strength.thinned ? "An even choice of the snapshots" : "Snapshots",
      strength.timeControl.text(), strength.gamesEach, anchorName(anchor));
  if (const auto nodes = anchor.timeControl.limits.nodes; nodes && anchor.source == "baseline") {
    text += fmt::format(
        " The baseline is limited to {} nodes, which take alpha-beta far less time than a net: at "
        "equal time it would stand higher.",
        *nodes);
  }
  return text;
}

std::string withCommas(double number) {
  return fmt::format("{}", fmt::group_digits(std::llround(number)));
}

}  // namespace btz
