#include "train/budget.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace btz {
namespace {

/// For the step or the batch that is under way when time runs out, and the last save.
double closingSeconds(double budget) { return std::min(0.02 * budget, 0.25); }

}  // namespace

std::uint64_t Budget::gamesLeft(const Progress& progress) const {
  return stop_.games == 0 ? UINT64_MAX : stop_.games - std::min(stop_.games, progress.games);
}

double Budget::shareSpent(const Progress& progress) const {
  const auto share = [](auto spent, auto limit) {
    return limit > 0 ? static_cast<double>(spent) / static_cast<double>(limit) : 0;
  };
  return std::min(
      1.0, std::max(share(progress.seconds, stop_.seconds), share(progress.games, stop_.games)));
}

double Budget::end() const {
  return stop_.seconds == 0 ? kForever : origin_ + stop_.seconds - closingSeconds(stop_.seconds);
}

double Budget::lastCall(const Progress& progress) const {
  const double guess = std::min(0.2 * stop_.seconds, 60.0);
  const double reserve = progress.slowGateSeconds > 0 ? 1.5 * progress.slowGateSeconds : guess;
  // However slow gates once were, a run that is given more time spends half of it on training.
  return std::max(end() - reserve - closingSeconds(stop_.seconds), (since_ + end()) / 2);
}

double learningRate(const LearnerOptions& options, std::uint64_t step, double shareSpent) {
  const double warmth = std::min(1.0, static_cast<double>(step) / std::max(options.warmupSteps, 1));
  double decay = std::max(0.0, shareSpent - options.decayFrom) / (1 - options.decayFrom);
  if (options.schedule == Schedule::Cosine) decay = (1 - std::cos(std::numbers::pi * decay)) / 2;
  if (options.schedule == Schedule::Constant) decay = 0;
  return options.rate * warmth * std::lerp(1.0, options.finalRate, decay);
}

}  // namespace btz
