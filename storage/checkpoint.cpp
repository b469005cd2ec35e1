#include "storage/checkpoint.h"

#include "base/input_error.h"
#include "base/io/json.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

using nlohmann::json;
using Metadata = decltype(TensorFile::metadata);

/// A checkpoint is the best net's model file with more in it: the learner's and the fallback's
/// tensors under these prefixes, and the rest as JSON in the metadata.
constexpr std::string_view kLearnerPrefix = "learner.";
constexpr std::string_view kFallbackPrefix = "anchor.";
constexpr const char* kRunKey = "run";
constexpr const char* kOnTrialKey = "on_trial";
constexpr const char* kFallbackKey = "anchor";

template <class AnyTotals, class Visit>
void forEachTotal(AnyTotals& totals, const Visit& visit) {
  visit("generation", totals.generation);
  visit("seconds", totals.seconds);
  visit("startup_seconds", totals.startupSeconds);
  visit("games", totals.games);
  visit("positions", totals.positions);
  visit("earlier_games", totals.earlierGames);
  visit("steps", totals.steps);
  visit("steps_before_optimiser", totals.stepsBeforeOptimiser);
  visit("samples_learned", totals.samplesLearned);
  visit("first_unseen", totals.firstUnseen);
  visit("candidate_steps", totals.candidateSteps);
  visit("best_generation", totals.bestGeneration);
  visit("accepted", totals.accepted);
  visit("refused", totals.refused);
  visit("slow_gate_seconds", totals.slowGateSeconds);
  visit("anchor_positions", totals.fallbackPositions);
  visit("anchor_match_seconds", totals.fallbackMatchSeconds);
  visit("spent_budget", totals.spentBudget);
  visit("selfplay_seconds", totals.selfPlaySeconds);
  visit("learn_seconds", totals.learnSeconds);
  visit("gate_seconds", totals.gateSeconds);
  visit("thread_seconds", totals.threadSeconds);
  visit("worker_shards", totals.workers.shards);
  visit("worker_games", totals.workers.games);
  visit("worker_stale_games", totals.workers.staleGames);
  visit("worker_refused_files", totals.workers.refusedFiles);
}

void putUnder(std::string_view prefix, Tensors some, Tensors& all) {
  for (auto& [name, tensor] : some) all[std::string(prefix) + name] = std::move(tensor);
}

Tensors takeFrom(std::string_view prefix, Tensors& all) {
  Tensors taken;
  for (auto& [name, tensor] : all) {
    if (name.starts_with(prefix)) taken[name.substr(prefix.size())] = std::move(tensor);
  }
  std::erase_if(all, [&](const auto& entry) { return entry.first.starts_with(prefix); });
  return taken;
}

/// A fault in the run's own record is damage, unlike a net that this program cannot use, as after
/// a change of its game's rules.
template <class Read>
auto asDamage(const fs::path& path, const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw DamagedFile("{}: {}", path.string(), error.what());
  } catch (const json::exception& error) {
    throw DamagedFile("{}: it is not a checkpoint: {}", path.string(), error.what());
  }
}

/// Fills in all but the nets, and returns the fallback's metadata.
Metadata decodeRun(const json& run, Checkpoint& checkpoint) {
  // A total that a checkpoint lacks is zero, so that one can be added without a new format.
  forEachTotal(checkpoint.state.totals, [&]<class Number>(const char* key, Number& total) {
    if (run.contains(key)) total = numberIn<Number>(run[key]);
  });
  checkpoint.state.totals.onTrial = run.value(kOnTrialKey, false);
  for (const json& range : run.at("chunks")) {
    checkpoint.sampleFiles.push_back({.first = numberIn<std::uint64_t>(range.at(0)),
                                      .end = numberIn<std::uint64_t>(range.at(1))});
  }
  checkpoint.config = run.at("config");
  return run.at(kFallbackKey).get<Metadata>();
}

}  // namespace

void writeCheckpoint(const fs::path& path, const Checkpoint& checkpoint) {
  TensorFile fallback = toTensorFile(checkpoint.state.fallback);
  json run{{"config", checkpoint.config},
           {kFallbackKey, fallback.metadata},
           {kOnTrialKey, checkpoint.state.totals.onTrial},
           {"chunks", json::array()}};
  forEachTotal(checkpoint.state.totals, [&](const char* key, auto total) { run[key] = total; });
  for (const auto [first, end] : checkpoint.sampleFiles) run["chunks"].push_back({first, end});

  TensorFile file = toTensorFile(checkpoint.state.best);
  file.metadata[kRunKey] = jsonText(run);
  putUnder(kLearnerPrefix, checkpoint.state.learner, file.tensors);
  putUnder(kFallbackPrefix, std::move(fallback.tensors), file.tensors);
  writeSafetensors(path, file);
}

Checkpoint readCheckpoint(const fs::path& path) {
  TensorFile file = readSafetensors(path);
  asDamage(path, [&] { upgradeCheckpoint(file); });
  const std::string run = file.metadata[kRunKey];
  Model best = toModel(std::move(file), path.string());
  Tensors learner = takeFrom(kLearnerPrefix, best.weights);
  TensorFile fallback{.tensors = takeFrom(kFallbackPrefix, best.weights)};
  Checkpoint checkpoint{.state = {.best = best, .fallback = best, .learner = std::move(learner)}};
  fallback.metadata = asDamage(path, [&] { return decodeRun(parseJson(run), checkpoint); });
  checkpoint.state.fallback = toModel(std::move(fallback), path.string());
  return checkpoint;
}

}  // namespace btz
