#include "storage/branch.h"

#include "base/system/log.h"
#include "base/text.h"
#include "storage/config_changes.h"
#include "storage/metrics_file.h"
#include "storage/stored_run.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

/// Relative to the branch, so that the two can be moved together.
std::string noteOfParent(const RunLayout& run, const BranchPoint& point) {
  const fs::path path = fs::relative(fs::absolute(point.parent.root), fs::absolute(run.root));
  return BranchPoint{.parent = {path}, .snapshot = point.snapshot}.name() + '\n';
}

bool namesParent(const RunLayout& run, const BranchPoint& point) {
  return isFolder(run.root) && contentOrNothing(run.parent()) == noteOfParent(run, point);
}

bool wasSaved(const RunLayout& run) {
  return isPresent(run.best()) || !generationsIn(run.checkpoints()).empty();
}

void requireFreeFolder(const RunLayout& run, const BranchPoint& point) {
  const fs::path below = fs::relative(fs::absolute(run.root), fs::absolute(point.parent.root));
  if (!below.empty() && *below.begin() != "..") {
    throw InputError("a branch of {} needs a folder outside that run; name one with --out",
                     point.name());
  }
  // A copy that was cut short is made again, unless it has metrics that its parent lacks.
  const std::string metrics = contentOrNothing(run.metrics());
  const bool hasOwnMetrics =
      !metrics.empty() &&
      !(namesParent(run, point) && contentOrNothing(point.parent.metrics()).starts_with(metrics));
  if (hasOwnMetrics || wasSaved(run)) {
    throw InputError(
        "{} holds a run already, so a new branch of {} cannot go there; name another folder with "
        "--out, or resume that run: btzero train {}",
        run.root.string(), point.name(), shellWord(run.root.string()));
  }
}

/// As far as the metrics tell them. The others stay as in `later`.
RunTotals totalsAt(const RunLayout& run, std::uint64_t generation, const RunTotals& later) {
  RunTotals totals{.earlierGames = later.earlierGames, .slowGateSeconds = later.slowGateSeconds};
  MetricsRow last;
  forEachMetricsLine(run, [&](const auto& /*line*/, MetricsRow row) {
    if (row["generation"] > static_cast<double>(generation)) return;
    if (row.contains("gate/accepted"))
      ++(row["gate/accepted"] > 0 ? totals.accepted : totals.refused);
    last = std::move(row);
  });
  const auto count = [&](const char* name) {
    return static_cast<std::uint64_t>(std::clamp(last[name], 0.0, 1e18));
  };
  totals.generation = count("generation");
  if (totals.generation != generation) {
    throw InputError(
        "{} has no line for generation {}; start a new run from that net with init_from",
        run.metrics().string(), generation);
  }
  totals.seconds = last["seconds"];
  totals.startupSeconds = last["startup_seconds"];
  totals.games = count("games");
  totals.positions = totals.firstUnseen = totals.fallbackPositions = count("positions");
  totals.steps = totals.candidateSteps = count("steps");
  totals.samplesLearned = count("samples_learned");
  totals.bestGeneration = count("best_generation");
  totals.workers = {.shards = count("workers/shards"),
                    .games = count("workers/games"),
                    .staleGames = count("workers/stale_games"),
                    .refusedFiles = count("workers/refused_files")};
  totals.selfPlaySeconds = last["selfplay_seconds"];
  totals.learnSeconds = last["learn_seconds"];
  totals.gateSeconds = last["gate_seconds"];
  totals.threadSeconds = threadsOf(last) * totals.seconds;
  return totals;
}

/// A checkpoint without a buffer and a learner, from the snapshot and a `later` checkpoint.
Checkpoint checkpointOfSnapshot(const RunLayout& run, std::uint64_t generation,
                                const Checkpoint& later, const ConfigSchema& schema) {
  const Model net = loadModel(run.snapshot(generation));
  Config config = parseStoredConfig(schema, later.config, run.root.string());
  std::vector<ConfigChanges> changes = configChangesOf(readJsonLines(run.starts()));
  for (; !changes.empty() && changes.back().generation >= generation; changes.pop_back()) {
    for (const ConfigSchema::Change& change : changes.back().keys) schema.undo(change, config);
  }
  return {.state = {.totals = totalsAt(run, generation, later.state.totals),
                    .best = net,
                    .fallback = net},
          .config = schema.toYaml(config)};
}

Checkpoint checkpointAt(const BranchPoint& point, const ConfigSchema& schema) {
  const RunLayout& run = point.parent;
  std::optional<Checkpoint> newest = newestCheckpoint(run);
  if (!newest) throw InputError("{} has no sound checkpoint to branch from", run.root.string());
  if (!point.snapshot) return std::move(*newest);
  const std::uint64_t generation = findSnapshot(run, *point.snapshot);
  if (generation == newest->state.totals.generation) return std::move(*newest);
  logWarning(
      "{} holds only a net, so the branch cannot have the replay buffer or the optimiser's state "
      "of that time. It has the counters, an empty buffer and a fresh optimiser.",
      point.name());
  return checkpointOfSnapshot(run, generation, *newest, schema);
}

void copyIfPresent(const fs::path& from, const fs::path& to) {
  if (const std::string bytes = contentOrNothing(from); !bytes.empty()) writeAtomically(to, bytes);
}

}  // namespace

bool hasBranched(const RunLayout& run, const BranchPoint& point) {
  return namesParent(run, point) && wasSaved(run);
}

RunStart branchStart(const RunLayout& run, const BranchPoint& point, const Config& config,
                     const ConfigSchema& schema) {
  requireFreeFolder(run, point);
  return continuedRunStart(point.parent, checkpointAt(point, schema), config, Continuation::Branch,
                           schema);
}

void copyParent(const BranchPoint& point, const Checkpoint& checkpoint, const RunLayout& run) {
  const std::uint64_t generation = checkpoint.state.totals.generation;
  const RunLayout& parent = point.parent;
  writeAtomically(run.parent(), noteOfParent(run, point));
  writeAtomically(run.metrics(), [&](File& file) {
    if (!isPresent(parent.metrics())) return;
    forEachMetricsLine(parent, [&](const std::string& line, const MetricsRow& row) {
      if (row.at("generation") <= static_cast<double>(generation)) file.write(line + '\n');
    });
  });
  for (const std::uint64_t kept : generationsIn(parent.snapshots())) {
    if (kept <= generation) copyIfPresent(parent.snapshot(kept), run.snapshot(kept));
  }
  for (const auto [first, end] : checkpoint.sampleFiles)
    copyIfPresent(parent.sampleFile(first, end), run.sampleFile(first, end));
  std::string starts;
  for (const nlohmann::json& start : readJsonLines(parent.starts())) {
    if (start.contains("generation") && start["generation"] < generation)
      starts += jsonText(start) + '\n';
  }
  writeAtomically(run.starts(), starts);
  copyIfPresent(parent.pretraining(), run.pretraining());
}

}  // namespace btz
