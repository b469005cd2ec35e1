#include "api/common/train_progress.h"

#include <cmath>

#include <fmt/format.h>

#include "base/machine.h"
#include "base/system/log.h"
#include "base/text.h"

namespace btz {
namespace {

void explainThreads(const Config& config) {
  const int cores = availableCores();
  if (config.derivedKeys.contains("threads") && config.threads != cores) {
    logInfo(
        "threads stays {}, so that the run stays repeatable. For this machine's cores, add "
        "--set threads={}",
        config.threads, cores);
  } else if (config.threads < cores) {
    logInfo("threads is set to {}, and this machine has {} cores.", config.threads, cores);
  }
}

}  // namespace

void warnIfUnlimited(const Config& config) {
  if (!config.stop.isUnlimited()) return;
  const bool meant = std::ranges::any_of(
      config.givenKeys, [](const std::string& key) { return key.starts_with("stop."); });
  logMessage(meant ? LogLevel::Info : LogLevel::Warning,
             "None of stop.seconds, stop.games and stop.generations is set, so this runs without "
             "limit, until it is stopped.");
}

void announceStart(const RunDirectory& directory, const RunTotals& totals) {
  const Config& config = directory.config();
  const std::string root = directory.layout().root.string();
  if (const auto& branch = directory.branch())
    logInfo("{} begins as a copy of {}.", root, branch->name());
  if (totals.generation == 0) {
    logInfo("Training a {} net for {} in {} ({} threads, {}). Ctrl-C saves and stops.",
            config.net.family, config.game, root, config.threads,
            config.inference.device == Device::Cuda ? "GPU" : "CPU");
  } else {
    logInfo("Resuming {} after {} and {} games.", root, clockText(totals.seconds), totals.games);
    explainThreads(config);
  }
  for (const auto& change : directory.start().kept)
    logInfo("{} stays {}, as the run began.", change.key, change.before);
  bool restarts = false;
  for (const auto& change : directory.start().changes) {
    logInfo("{} was {} and is now {}.", change.key, change.before, change.after);
    restarts = restarts || (change.fixedForRun && change.key != "seed");
  }
  if (restarts)
    logInfo("The net gives the same answers at first, and its optimiser begins afresh.");
  if (config.lineage.roundsCounters) {
    logInfo(
        "This net sees the game's counters rounded to the board's squares, as it always has. "
        "One that is trained from nothing sees them exactly.");
  }
  if (!config.playsLocally) {
    logInfo("All games come from workers; start each with: btzero selfplay {}", shellWord(root));
  }
  warnIfUnlimited(config);
}

void warnIfNothingWasTrained(const Config& config, const RunTotals& totals) {
  const bool startedTrained = !config.initFrom.empty() || !config.initGames.empty();
  if (totals.bestGeneration > 0 || (startedTrained && totals.steps > 0)) return;
  const char* missing = totals.games == 0 ? "any game was finished" : "the learner took a step";
  if (totals.steps > 0) missing = "a candidate passed the gate";
  logWarning(
      "This run has trained nothing: its budget ended before {}, so its net is {}. Raise "
      "that budget, or make the net smaller.",
      missing, startedTrained ? "the one that it began with" : "untrained");
}

std::string TrainProgress::observe(const Generation& generation) {
  const RunTotals& totals = generation.totals;
  Latest latest{
      .totals = totals, .losses = latest_.get().losses, .workers = generation.games.activeWorkers};
  std::string detail =
      fmt::format("generation {}: {} games in all", totals.generation, totals.games);
  if (const TrainStats& stats = generation.update.stats; stats.steps > 0) {
    latest.losses = stats.losses;
    detail += fmt::format("; {} steps", stats.steps);
    for (const auto& [name, loss] : stats.losses)
      detail += fmt::format(", {} loss {:.3f}", name, loss);
  }
  if (const auto& gate = generation.gate.match) {
    detail += fmt::format("; gate {} the candidate with a score of {:.1f}% in {} games{}",
                          gate->accepted ? "accepted" : "refused", 100 * gate->score.share(),
                          gate->score.games(), gate->cutShort ? ", cut short by the budget" : "");
  }
  if (const FallbackMatch& match = generation.fallback; match.score.games() > 0) {
    detail += "; against the fallback " + describe(match.score);
    if (match.verdict == FallbackVerdict::Stronger) detail += ", so this net is the new fallback";
    if (match.verdict == FallbackVerdict::Weaker) detail += ", so the fallback is the best net";
  }
  latest_.set(latest);
  return detail;
}

std::string TrainProgress::status() const {
  const auto [totals, at, losses, workers] = latest_.get();
  const double seconds = totals.seconds + now() - at;
  const auto played = static_cast<double>(totals.games - start_.games);
  const double gamesPerSecond = played > 0 ? played / (totals.seconds - start_.seconds) : 0;

  double left = stop_.seconds > 0 ? stop_.seconds - seconds : kForever;
  const auto countDown = [&](std::uint64_t limit, std::uint64_t RunTotals::* count,
                             const RunTotals& done) {
    if (limit == 0 || done.*count == start_.*count) return;
    const double each =
        (done.seconds - start_.seconds) / static_cast<double>(done.*count - start_.*count);
    left = std::min(left, each * (static_cast<double>(limit) - static_cast<double>(done.*count)));
  };
  countDown(stop_.games, &RunTotals::games, totals);
  countDown(stop_.generations, &RunTotals::generation, totals);
  std::string text = left == kForever ? clockText(seconds) + " so far" : clockText(left) + " left";
  text += fmt::format(" | {} games, {:.{}f}/s", totals.games, gamesPerSecond,
                      gamesPerSecond < 10 ? 1 : 0);
  if (!losses.empty()) text += " |";
  for (const auto& [name, loss] : losses) text += fmt::format(" {} {:#.3g}", name, loss);
  if (const std::uint64_t candidates = totals.accepted + totals.refused; candidates > 0) {
    text += fmt::format(" | gate passed {}/{}", totals.accepted, candidates);
  }
  if (workers > 0) text += fmt::format(" | workers {}", workers);
  return text;
}

}  // namespace btz
