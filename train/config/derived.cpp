#include "train/config/derived.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include <fmt/format.h>

namespace btz {
namespace {

constexpr double kQuickCoreSeconds = 120;
/// Without restarts.
constexpr double kQuickGames = 65'000;
/// Games take longer as a run's effort grows, so their number grows only by this power of it.
constexpr double kGamesPower = 0.75;

/// About how many times slower than `sparse` the other families are played.
constexpr double kDeepNetCost = 50;

/// How many times its positions a game gives with restarts. Each is shorter than the one before.
double restartGain(const Config& config) { return std::sqrt(1 + 2 * config.selfPlay.restarts); }

/// The budget, in runs of one minute on two cores.
double effortOf(const Config& config) {
  // A run without a limit may be stopped at any time, and should have learned something by then.
  constexpr double kWithoutLimit = 1800;
  const bool unlimited = config.stop.seconds == 0 && config.stop.games == 0;
  const double seconds = unlimited ? kWithoutLimit : config.stop.seconds;

  double effort = 2000;
  if (seconds > 0) {
    const double cost = config.net.family == kSparseFamily ? 1 : kDeepNetCost;
    effort = std::min(effort, seconds * config.threads / kQuickCoreSeconds / cost);
  }
  if (config.stop.games > 0) {
    const double games = static_cast<double>(config.stop.games) * restartGain(config) / kQuickGames;
    effort = std::min(effort, std::pow(games, 1 / kGamesPower));
  }
  return std::max(effort, 0.1);
}

std::string multipleOf(int step, double number) {
  return std::to_string(step * std::max(1L, std::lround(number / step)));
}

}  // namespace

std::string derivedValue(const std::string& key, const Config& config) {
  const auto grown = [effort = effortOf(config)](double inQuickRun, double power) {
    return inQuickRun * std::pow(effort, power);
  };
  if (key == "net.hidden") return multipleOf(128, grown(220, 0.25));
  if (key == "selfplay.simulations") return multipleOf(8, grown(40, 0.22));
  if (key == "learner.batch") {
    // A sparse net's gradient costs so little that the optimiser's step is much of a small batch.
    return multipleOf(256, grown(config.net.family == kSparseFamily ? 2048 : 768, 0.15));
  }
  if (key == "learner.rate") return fmt::format("{:.2g}", grown(0.007, -0.2));
  // Decay makes weights forget over a number of steps, and a longer run can use a longer memory.
  if (key == "learner.weight_decay") return fmt::format("{:.2g}", grown(0.03, -0.3));
  // A generation is a few thousandths of the run, on any number of threads and any board.
  const double positionsInGame = Game(config.game).shape().board.squares() * restartGain(config);
  const double gamesInAll = grown(96, 0.5) * 64 / positionsInGame;
  if (key == "selfplay.games_per_thread") {
    return multipleOf(4, std::max(16.0, gamesInAll / config.threads));
  }
  if (key == "learner.max_steps") {
    // Enough for the cap on reuse on two threads.
    const double samples = config.buffer.maxReuse * grown(96, 0.5) * 64;
    return multipleOf(1, std::min(1e6, 1.25 * samples / config.learner.batch));
  }
  throw std::logic_error("there is no rule for " + key);
}

}  // namespace btz
