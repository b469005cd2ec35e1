#include "train/metrics.h"

#include <cmath>
#include <fstream>

#include "base/input_error.h"
#include "base/io/json.h"

namespace btz {
namespace {

/// Six decimals keep the lines short enough to read.
double rounded(double number) { return std::round(number * 1e6) / 1e6; }

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : rounded(static_cast<double>(part) / static_cast<double>(whole));
}

/// Calls add(name, number) in the order of the file. A stage that did not run adds nothing.
template <class Add>
void forEachMetric(const GenerationMetrics& metrics, const Add& add) {
  const RunTotals& totals = metrics.totals;
  add("generation", totals.generation);
  add("seconds", rounded(totals.seconds));
  add("startup_seconds", rounded(totals.startupSeconds));
  add("games", totals.games);
  add("positions", totals.positions);
  add("steps", totals.steps);
  add("samples_learned", totals.samplesLearned);
  add("reuse", ratio(totals.samplesLearned, totals.positions));
  add("window", metrics.window);
  add("best_generation", totals.resultGeneration());
  add("selfplay_seconds", rounded(totals.selfPlaySeconds));
  add("learn_seconds", rounded(totals.learnSeconds));
  add("gate_seconds", rounded(totals.gateSeconds));
  add("waiting_seconds", rounded(totals.waitingSeconds()));
  if (metrics.games > 0) {
    add("game_length", ratio(metrics.plies, metrics.games));
    add("white_wins", ratio(metrics.whiteWins, metrics.games));
    if (metrics.draws) add("draws", ratio(*metrics.draws, metrics.games));
  }
  if (const TrainStats& training = metrics.training; training.steps > 0) {
    add("learning_rate", training.rate);
    for (const auto& [name, loss] : training.losses) add(name + "_loss", rounded(loss));
  }
  if (const auto& validation = metrics.training.validation) {
    for (const auto& [name, loss] : validation->losses)
      add("unseen_" + name + "_loss", rounded(loss));
    add("policy_entropy", rounded(validation->policyEntropy));
  }
  if (const auto& gap = metrics.diagnostics.quantisationGap) {
    add("quantisation_gap/policy", rounded(gap->policy));
    add("quantisation_gap/value", rounded(gap->value));
  }
  if (const auto& gate = metrics.gate) {
    add("gate/games", gate->score.games());
    add("gate/score", rounded(gate->score.share()));
    if (metrics.draws) add("gate/draws", gate->score.draws);
    add("gate/accepted", gate->accepted);
  }
  if (const FallbackMatch& fallback = metrics.fallback; fallback.score.games() > 0) {
    // Users' scripts read these names.
    add("anchor/games", fallback.score.games());
    add("anchor/score", rounded(fallback.score.share()));
    add("anchor/verdict", static_cast<int>(fallback.verdict));
  }
  if (const WorkerCounts& workers = totals.workers; workers != WorkerCounts{}) {
    add("workers/active", metrics.activeWorkers);
    add("workers/waiting_shards", metrics.shardsLeft);
    add("workers/shards", workers.shards);
    add("workers/games", workers.games);
    add("workers/stale_games", workers.staleGames);
    add("workers/refused_files", workers.refusedFiles);
  }
  if (const auto& exact = metrics.diagnostics.exact) {
    add("exact/keeps_win", rounded(exact->keepsWin));
    add("exact/right_sign", rounded(exact->rightSign));
  }
}

std::optional<MetricsRow> parseMetricsLine(const std::string& line) {
  nlohmann::json fields;
  try {
    fields = parseJson(line);
  } catch (const nlohmann::json::exception&) {
    return std::nullopt;
  }
  MetricsRow row;
  const auto add = [&](const std::string& name, const nlohmann::json& value) {
    if (value.is_number()) row[name] = value;
    if (value.is_boolean()) row[name] = value.get<bool>() ? 1 : 0;
  };
  for (const auto& [name, value] : fields.items()) {
    add(name, value);
    if (!value.is_object()) continue;
    for (const auto& [part, number] : value.items()) add(fmt::format("{}/{}", name, part), number);
  }
  if (!row.contains("generation") || !row.contains("seconds")) return std::nullopt;
  // Readers turn it into an integer.
  if (row["generation"] < 0 || row["generation"] > 1e15) return std::nullopt;
  return row;
}

}  // namespace

MetricsRow metricsRow(const GenerationMetrics& metrics) {
  MetricsRow row;
  forEachMetric(metrics, [&](const std::string& name, auto number) {
    row[name] = static_cast<double>(number);
  });
  return row;
}

std::string metricsLine(const GenerationMetrics& metrics) {
  using nlohmann::ordered_json;
  ordered_json line;
  forEachMetric(metrics, [&](const std::string& name, auto number) {
    line[ordered_json::json_pointer('/' + name)] = number;
  });
  return jsonText(line);
}

void forEachMetricsLine(const fs::path& path, const MetricsVisitor& visit) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    if (auto row = parseMetricsLine(line)) visit(line, std::move(*row));
  }
  if (!file.eof())
    throw InputError("cannot read {}: {}", path.string(), std::generic_category().message(errno));
}

}  // namespace btz
