#include "train/checkpoint.h"

#include <nlohmann/json.hpp>

#include "base/input_error.h"
#include "io/json_number.h"

namespace btz {
namespace {

using nlohmann::json;

/// A checkpoint is the best net's model file with more in it: the learner's tensors under this
/// prefix, and the rest as JSON in the metadata.
constexpr std::string_view kLearnerPrefix = "learner.";
constexpr const char* kRunKey = "run";

template <class AnyProgress, class Visit>
void forEachTotal(AnyProgress& progress, const Visit& visit) {
  visit("generation", progress.generation);
  visit("seconds", progress.seconds);
  visit("games", progress.games);
  visit("positions", progress.positions);
  visit("steps", progress.steps);
  visit("samples_learned", progress.samplesLearned);
  visit("first_unseen", progress.firstUnseen);
  visit("candidate_steps", progress.candidateSteps);
  visit("best_generation", progress.bestGeneration);
  visit("accepted", progress.accepted);
  visit("refused", progress.refused);
  visit("slow_gate_seconds", progress.slowGateSeconds);
  visit("spent_budget", progress.spentBudget);
  visit("selfplay_seconds", progress.selfPlaySeconds);
  visit("learn_seconds", progress.learnSeconds);
  visit("gate_seconds", progress.gateSeconds);
  visit("thread_seconds", progress.threadSeconds);
  visit("worker_shards", progress.workers.shards);
  visit("worker_games", progress.workers.games);
  visit("worker_stale_games", progress.workers.staleGames);
  visit("worker_refused_files", progress.workers.refusedFiles);
}

Checkpoint decode(TensorFile file) {
  const json run = json::parse(file.metadata[kRunKey]);
  Progress progress;
  // A total that a checkpoint lacks is zero, so that one can be added without a new format.
  forEachTotal(progress, [&]<class Number>(const char* key, Number& total) {
    if (run.contains(key)) total = numberIn<Number>(run[key]);
  });
  std::vector<PositionRange> chunks;
  for (const json& chunk : run.at("chunks")) {
    chunks.push_back({.first = numberIn<std::uint64_t>(chunk.at(0)),
                      .end = numberIn<std::uint64_t>(chunk.at(1))});
  }

  Tensors learner;
  for (auto& [name, tensor] : std::exchange(file.tensors, {})) {
    if (name.starts_with(kLearnerPrefix)) {
      learner[name.substr(kLearnerPrefix.size())] = std::move(tensor);
    } else {
      file.tensors[name] = std::move(tensor);
    }
  }
  return {.state = {.progress = progress,
                    .best = toModel(std::move(file)),
                    .learner = std::move(learner)},
          .config = run.at("config"),
          .chunks = std::move(chunks),
          .metricsBytes = numberIn<std::uint64_t>(run.at("metrics_bytes"))};
}

}  // namespace

void writeCheckpoint(const fs::path& path, const Checkpoint& checkpoint) {
  json run{{"config", checkpoint.config},
           {"chunks", json::array()},
           {"metrics_bytes", checkpoint.metricsBytes}};
  forEachTotal(checkpoint.state.progress, [&](const char* key, auto total) { run[key] = total; });
  for (const auto [first, end] : checkpoint.chunks) run["chunks"].push_back({first, end});

  TensorFile file = toTensorFile(checkpoint.state.best);
  file.metadata[kRunKey] = run.dump();
  for (const auto& [name, tensor] : checkpoint.state.learner) {
    file.tensors[std::string(kLearnerPrefix) + name] = tensor;
  }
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
