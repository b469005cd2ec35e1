#include "arena/ladder.h"

#include <algorithm>
#include <cmath>

namespace btz {
namespace {

constexpr double kLopsidedElo = 100;
constexpr int kStepsPerDoubling = 32;
/// How far past the rungs the fit looks.
constexpr int kSpareDoublings = 8;

/// What the fit takes from a rung.
struct Evidence {
  double doublings;
  double wins;
  double losses;
};

/// One drawn game for each of the fit's two parameters is shared among the rungs. Without them, a
/// few games that happen to fall into wins and then losses would pass for a sharp step.
std::vector<Evidence> evidenceOf(const std::vector<Rung>& rungs) {
  const double added = 1 / static_cast<double>(rungs.size());
  std::vector<Evidence> evidence;
  for (const auto& [factor, score] : rungs) {
    const double weight = gameWeight(score);
    evidence.push_back({.doublings = std::log2(factor),
                        .wins = weight * score.points() + added,
                        .losses = weight * (score.games() - score.points()) + added});
  }
  return evidence;
}

/// The log-likelihood of the rungs if the players are even at a factor of 2^evenAt, with the Elo
/// per doubling that fits best.
double bestLikelihood(const std::vector<Evidence>& evidence, double evenAt) {
  double best = -HUGE_VAL;
  // From 9 to 520 Elo a doubling.
  for (int step = 1; step <= 60; ++step) {
    double sum = 0;
    for (const auto& [doublings, wins, losses] : evidence) {
      sum += logLikelihood(wins, losses, 0.05 * step * (evenAt - doublings));
    }
    // The likelihood has only one peak.
    if (sum < best) break;
    best = sum;
  }
  return best;
}

}  // namespace

bool lopsided(const Score& score) {
  const EloEstimate estimate = estimateElo(score);
  return estimate.low.value_or(0) > kLopsidedElo || estimate.high.value_or(0) < -kLopsidedElo;
}

std::vector<Rung> climbLadder(double least, double most,
                              const std::function<Score(double factor)>& play) {
  std::vector<Rung> rungs;
  const auto played = [&](double factor) {
    const Score score = play(factor);
    if (score.games() > 0) rungs.push_back({.factor = factor, .score = score});
    return score.games() > 0;
  };
  if (!played(1)) return rungs;
  const bool ahead = rungs[0].score.share() >= 0.5;
  for (double last = 1;;) {
    const double next = std::clamp(last * (ahead ? 4 : 0.25), least, most);
    if (next == last || !played(next)) break;
    if ((rungs.back().score.share() >= 0.5) != ahead) {
      played(std::sqrt(last * next));
      break;
    }
    last = next;
  }
  std::ranges::sort(rungs, {}, &Rung::factor);
  return rungs;
}

EvenFactor evenFactor(const std::vector<Rung>& rungs) {
  if (rungs.empty()) return {};
  const auto [least, most] = std::ranges::minmax(rungs, {}, &Rung::factor);
  const double first = std::log2(least.factor) - kSpareDoublings;
  const double span = std::log2(most.factor) + kSpareDoublings - first;
  std::vector<double> likelihoods(std::lround(span * kStepsPerDoubling) + 1);
  const auto doublingsAt = [&](auto place) {
    return first + static_cast<double>(place - likelihoods.begin()) / kStepsPerDoubling;
  };
  const std::vector<Evidence> evidence = evidenceOf(rungs);
  for (auto place = likelihoods.begin(); place != likelihoods.end(); ++place) {
    *place = bestLikelihood(evidence, doublingsAt(place));
  }

  const auto peak = std::ranges::max_element(likelihoods);
  const auto plausible = [&](double likelihood) { return 2 * (*peak - likelihood) < kDeviance95; };
  EvenFactor even;
  if (const double factor = std::exp2(doublingsAt(peak));
      factor >= least.factor && factor <= most.factor) {
    even.factor = factor;
  }
  if (!plausible(likelihoods.front())) {
    even.low = std::exp2(doublingsAt(std::ranges::find_if(likelihoods, plausible) - 1));
  }
  if (!plausible(likelihoods.back())) {
    auto past = likelihoods.end();
    while (!plausible(past[-1])) --past;
    even.high = std::exp2(doublingsAt(past));
  }
  return even;
}

}  // namespace btz
