#include "train/config/derived.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace btz::derived {
namespace {

constexpr double kQuickCoreSeconds = 120;
/// The games of a quick run, if they had no restarts.
constexpr double kQuickGames = 65'000;
/// Games take longer as a run's effort grows, so their number grows only by this power of it.
constexpr double kGamesPower = 0.75;
constexpr double kLeastEffort = 0.1;
constexpr double kMostEffort = 2000;
constexpr double kQuickWidth = 220;
constexpr double kWidthPower = 0.25;

/// The factor by which restarts multiply a game's positions. Each is shorter than the one before.
double restartGain(const Config& config) { return std::sqrt(1 + 2 * config.selfPlay.restarts); }

/// How many times more the workers play than the trainer's threads can learn from. A core learns
/// about as much as another plays; a GPU keeps up with many.
double workersSurplus(const Config& config) {
  if (config.inference.device == Device::Cuda) return 1;
  return std::max(1.0, 1.0 * config.workers.cores / config.threads);
}

/// The cores whose games the learner can keep up with. Any further ones go into longer searches.
double usableCores(const Config& config) {
  return config.threads + config.workers.cores / workersSurplus(config);
}

double effortOfGames(const Config& config, std::uint64_t games) {
  const double share = static_cast<double>(games) * restartGain(config) / kQuickGames;
  return std::min(kMostEffort, std::pow(share, 1 / kGamesPower));
}

/// What the limits on seconds and games allow, in runs of one minute on two cores.
double effortOfLimits(const Config& config, const Family& family) {
  // A run without a limit may be stopped at any time, and should have learned something by then.
  constexpr double kWithoutLimit = 1800;
  const double seconds = config.stop.isUnlimited() ? kWithoutLimit : config.stop.seconds;

  double effort = kMostEffort;
  if (seconds > 0) {
    effort =
        std::min(effort, seconds * usableCores(config) / kQuickCoreSeconds / family.inferenceCost);
  }
  if (config.stop.games > 0) effort = std::min(effort, effortOfGames(config, config.stop.games));
  return effort;
}

int multipleOf(int step, double number) {
  return step * std::max(1, static_cast<int>(std::lround(number / step)));
}

/// A generation is a few thousandths of the run, on any number of threads and any board. A limit on
/// generations is counted in that size and so cannot set it; by itself, it gets a quick run's.
int defaultGamesPerThread(const Config& config, const Family& family) {
  const StopOptions& stop = config.stop;
  const bool generationsAlone = stop.generations > 0 && stop.seconds == 0 && stop.games == 0;
  const double effort = generationsAlone ? 1 : effortOfLimits(config, family);
  // With a budget in games they are shorter, since the time of the gate after each costs nothing.
  const int inQuickRun = stop.games > 0 ? 6144 : family.quickGenerationPositions;
  const double games =
      inQuickRun * std::sqrt(std::max(kLeastEffort, effort)) / positionsInGame(config);
  return multipleOf(4, std::max(16.0, games / config.threads));
}

/// The whole budget, in runs of one minute on two cores.
double effortOf(const Config& config, const Family& family) {
  const double effort = effortOfLimits(config, family);
  if (config.stop.generations == 0) return effort;
  const int each = config.givenKeys.contains("selfplay.games_per_thread")
                       ? config.selfPlay.gamesPerThread
                       : defaultGamesPerThread(config, family);
  return std::min(effort, effortOfGames(config, config.stop.generations * config.threads * each));
}

/// The training that the net of `init_from` has had. If its file does not say, it counts as none.
/// That errs towards a high learning rate, whose harm the gate limits; a low one would waste the
/// run.
double earlierEffortOf(const Config& config) { return effortOfGames(config, config.lineage.games); }

/// A value that suits a quick run, scaled by this power of the effort.
double scaled(const Config& config, const Family& family, double inQuickRun, double power) {
  return inQuickRun * std::pow(std::max(kLeastEffort, effortOf(config, family)), power);
}

/// The same by all the training that the net will have had.
double scaledByTotal(const Config& config, const Family& family, double inQuickRun, double power) {
  const double total = earlierEffortOf(config) + effortOf(config, family);
  return inQuickRun * std::pow(std::max(kLeastEffort, total), power);
}

/// The reuse at which learning takes half of the time. More costs more in games than it gains.
double balancedReuse(const Config& config, const Family& family) {
  return std::round(10 * scaled(config, family, family.quickReuse, 0.08)) / 10;
}

int learningThreads(const Config& config) {
  const int allowed = config.learner.threads;
  return allowed == 0 ? config.threads : std::min(config.threads, allowed);
}

/// The batch that suits the budget, whatever the cores.
int serialBatch(const Config& config, const Family& family) {
  return multipleOf(256, scaled(config, family, family.quickBatchSize, 0.15));
}

/// Steps follow each other, so more cores must make them larger. With a budget in games there is no
/// hurry, and small steps learn the most from each sample.
int parallelBatch(const Config& config, const Family& family) {
  constexpr int kMostGrowth = 6;
  const int serial = serialBatch(config, family);
  if (config.stop.isCounted() || config.inference.device == Device::Cuda) return serial;
  return std::clamp(learningThreads(config) * family.samplesPerReplica, serial,
                    kMostGrowth * serial);
}

/// A batch that was enlarged for more cores has less noise and takes fewer steps, so each step is
/// longer by this factor.
double stepGain(const Config& config, const Family& family) {
  const double batch = std::min(config.learner.batch, parallelBatch(config, family));
  return std::sqrt(std::max(1.0, batch / serialBatch(config, family)));
}

}  // namespace

double positionsInGame(const Config& config) {
  return Game(config.game).shape().board.squares() * restartGain(config);
}

std::string hidden(const Config& config, const Family& family) {
  return std::to_string(multipleOf(128, scaled(config, family, kQuickWidth, kWidthPower)));
}

std::string valueHidden(const Config& config, const Family& /*family*/) {
  return config.net.hidden > 128 ? "32" : "16";
}

std::string moveClasses(const Config& config, const Family& /*family*/) {
  const bool wanted = config.net.family == kSparseFamily && config.learner.derivedPlanes;
  return std::to_string(wanted ? Game(config.game).rules().moveClasses() : 1);
}

std::string channels(const Config& config, const Family& /*family*/) {
  // The effort counts cores alone, and so says nothing of a GPU.
  const double fewest = config.inference.device == Device::Cuda ? 32 : 0;
  const double effort = std::max(kLeastEffort, effortOf(config, Family{}));
  return std::to_string(multipleOf(16, std::max(fewest, 18 * std::pow(effort, kWidthPower))));
}

std::string simulations(const Config& config, const Family& family) {
  constexpr double kMost = 1600;
  const double wanted = workersSurplus(config) * scaledByTotal(config, family, 40, 0.22);
  return std::to_string(multipleOf(8, std::min(kMost, wanted)));
}

std::string gamesPerThread(const Config& config, const Family& family) {
  return std::to_string(defaultGamesPerThread(config, family));
}

std::string openingPlies(const Config& config, const Family& /*family*/) {
  const GameSpec spec = Game(config.game).spec();
  // In a long game, a net settles early on one way to play, and must be shown others.
  const int byBoard = 12 + std::max(0, spec.board.squares() - 64) * 7 / 9;
  return std::to_string(spec.openingPlies.value_or(byBoard));
}

std::string maxReuse(const Config& config, const Family& family) {
  constexpr double kMost = 6;
  const bool costsGames =
      !config.stop.isCounted() && config.playsLocally && config.inference.device != Device::Cuda;
  return fmt::format("{:.2g}", costsGames ? std::min(kMost, balancedReuse(config, family)) : kMost);
}

std::string batch(const Config& config, const Family& family) {
  return std::to_string(parallelBatch(config, family));
}

std::string replicas(const Config& config, const Family& family) {
  // One of two threads keeps up by itself, and a second replica would cost a tenth of its time.
  const bool oneKeepsUp =
      usableCores(config) <= 2 && config.buffer.maxReuse <= balancedReuse(config, family);
  if (oneKeepsUp) return "1";

  constexpr double kMostGradientBytes = 1e9;
  const double weights = family.size(config.gameOfNet().shape(), config.net).weights;
  double count = std::min({1.0 * config.learner.batch / family.samplesPerReplica,
                           kMostGradientBytes / sizeof(float) / weights, kThreadsRange.most});
  // More replicas than threads only cost time. A run budgeted in games has them anyway, so that
  // its result does not depend on the threads.
  if (!config.stop.isCounted()) count = std::min<double>(count, learningThreads(config));
  return std::to_string(std::max(1, static_cast<int>(count)));
}

std::string maxSteps(const Config& config, const Family& /*family*/) {
  // Enough for the cap on reuse, and for catching up after a generation that played on.
  const double played = positionsInGame(config) * config.selfPlay.gamesPerThread * config.threads;
  return std::to_string(
      multipleOf(1, std::min(1e6, config.buffer.maxReuse * 2 * played / config.learner.batch)));
}

std::string rate(const Config& config, const Family& family) {
  // At the full rate, a few new games would overwrite what a net has learned from many.
  const double effort = effortOf(config, family);
  const double newShare = effort > 0 ? effort / (effort + earlierEffortOf(config)) : 1;
  return fmt::format("{:.2g}", stepGain(config, family) * std::pow(newShare, 0.75) *
                                   scaledByTotal(config, family, 0.007, -0.2));
}

std::string weightDecay(const Config& config, const Family& family) {
  // Decay makes weights forget over a number of steps, and a longer run can use a longer memory.
  return fmt::format("{:.2g}",
                     stepGain(config, family) * scaledByTotal(config, family, 0.03, -0.3));
}

}  // namespace btz::derived
