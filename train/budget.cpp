#include "train/budget.h"

#include <algorithm>

namespace btz {
namespace {

/// Time that is kept back for the step or the batch that is under way at the end, and the last
/// save.
double closingSeconds(double budget) { return std::min(0.02 * budget, 0.25); }

std::uint64_t leftOf(std::uint64_t limit, std::uint64_t spent) {
  return limit == 0 ? UINT64_MAX : limit - std::min(limit, spent);
}

}  // namespace

double StopOptions::shareSpent(const RunTotals& totals) const {
  const auto share = [](auto spent, auto limit) {
    return limit > 0 ? static_cast<double>(spent) / static_cast<double>(limit) : 0;
  };
  return std::min(1.0, std::max({share(totals.seconds, seconds), share(totals.games, games),
                                 share(totals.generation, generations)}));
}

std::uint64_t Budget::gamesLeft(const RunTotals& totals) const {
  return leftOf(stop_.games, totals.games);
}

std::uint64_t Budget::generationsLeft(const RunTotals& totals) const {
  return leftOf(stop_.generations, totals.generation);
}

double Budget::end() const {
  return stop_.seconds == 0 ? kForever : origin_ + stop_.seconds - closingSeconds(stop_.seconds);
}

double Budget::playDeadline(const RunTotals& totals) const {
  const double guess = std::min(0.2 * stop_.seconds, 60.0);
  const double reserve = totals.slowGateSeconds > 0
                             ? 1.5 * (totals.slowGateSeconds + totals.fallbackMatchSeconds)
                             : guess;
  // However slow gates once were, a run that is given more time spends half of it on training.
  return std::max(end() - reserve - closingSeconds(stop_.seconds), (since_ + end()) / 2);
}

GenerationPlan Budget::plan(const RunTotals& totals, const std::atomic<bool>& interrupt) const {
  return {.totals = totals,
          .generation = totals.generation + 1,
          .gamesLeft = gamesLeft(totals),
          .generationsLeft = generationsLeft(totals),
          .shareSpent = stop_.shareSpent(totals),
          .timeAlone = stop_.seconds > 0 && !stop_.isCounted(),
          .deadline = {.at = playDeadline(totals), .flag = &interrupt},
          .gateDeadline = {.at = end(), .flag = &interrupt}};
}

}  // namespace btz
