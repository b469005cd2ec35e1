#include "train/storage/checkpoint.h"

#include "base/input_error.h"
#include "base/io/json.h"

namespace btz {
namespace {

using nlohmann::json;

/// A checkpoint is the best net's model file with more in it: the learner's and the anchor's
/// tensors under these prefixes, and the rest as JSON in the metadata.
constexpr std::string_view kLearnerPrefix = "learner.";
constexpr std::string_view kAnchorPrefix = "anchor.";
constexpr const char* kRunKey = "run";

template <class AnyTotals, class Visit>
void forEachTotal(AnyTotals& totals, const Visit& visit) {
  visit("generation", totals.generation);
  visit("seconds", totals.seconds);
  visit("startup_seconds", totals.startupSeconds);
  visit("games", totals.games);
  visit("positions", totals.positions);
  visit("steps", totals.steps);
  visit("samples_learned", totals.samplesLearned);
  visit("first_unseen", totals.firstUnseen);
  visit("candidate_steps", totals.candidateSteps);
  visit("best_generation", totals.bestGeneration);
  visit("accepted", totals.accepted);
  visit("refused", totals.refused);
  visit("slow_gate_seconds", totals.slowGateSeconds);
  visit("anchor_positions", totals.anchorPositions);
  visit("anchor_match_seconds", totals.anchorMatchSeconds);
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

void putUnder(std::string_view prefix, const Tensors& some, Tensors& all) {
  for (const auto& [name, tensor] : some) all[std::string(prefix) + name] = tensor;
}

Tensors takeFrom(std::string_view prefix, Tensors& all) {
  Tensors taken;
  for (auto& [name, tensor] : all) {
    if (name.starts_with(prefix)) taken[name.substr(prefix.size())] = std::move(tensor);
  }
  std::erase_if(all, [&](const auto& entry) { return entry.first.starts_with(prefix); });
  return taken;
}

Checkpoint decode(TensorFile file) {
  const json run = parseJson(file.metadata[kRunKey]);
  RunTotals totals;
  // A total that a checkpoint lacks is zero, so that one can be added without a new format.
  forEachTotal(totals, [&]<class Number>(const char* key, Number& total) {
    if (run.contains(key)) total = numberIn<Number>(run[key]);
  });
  std::vector<SampleRange> sampleFiles;
  for (const json& range : run.at("chunks")) {
    sampleFiles.push_back({.first = numberIn<std::uint64_t>(range.at(0)),
                           .end = numberIn<std::uint64_t>(range.at(1))});
  }

  Tensors learner = takeFrom(kLearnerPrefix, file.tensors);
  Tensors anchorWeights = takeFrom(kAnchorPrefix, file.tensors);
  const Model best = toModel(std::move(file));
  // Release 1 kept no anchor.
  Model anchor = best;
  if (!anchorWeights.empty()) anchor.weights = std::move(anchorWeights);
  return {.state = {.totals = totals,
                    .best = best,
                    .anchor = std::move(anchor),
                    .learner = std::move(learner)},
          .config = run.at("config"),
          .sampleFiles = std::move(sampleFiles),
          .metricsBytes = numberIn<std::uint64_t>(run.at("metrics_bytes"))};
}

}  // namespace

void writeCheckpoint(const fs::path& path, const Checkpoint& checkpoint) {
  json run{{"config", checkpoint.config},
           {"chunks", json::array()},
           {"metrics_bytes", checkpoint.metricsBytes}};
  forEachTotal(checkpoint.state.totals, [&](const char* key, auto total) { run[key] = total; });
  for (const auto [first, end] : checkpoint.sampleFiles) run["chunks"].push_back({first, end});

  TensorFile file = toTensorFile(checkpoint.state.best);
  file.metadata[kRunKey] = jsonText(run);
  putUnder(kLearnerPrefix, checkpoint.state.learner, file.tensors);
  putUnder(kAnchorPrefix, checkpoint.state.anchor.weights, file.tensors);
  writeSafetensors(path, file);
}

Checkpoint readCheckpoint(const fs::path& path) {
  TensorFile file = readSafetensors(path);
  try {
    return decode(std::move(file));
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  } catch (const json::exception& error) {
    throw InputError("{}: it is not a checkpoint: {}", path.string(), error.what());
  }
}

}  // namespace btz
