#include <cmath>

#include "base/io/json.h"
#include "storage/metrics_file.h"

namespace btz {
namespace {

/// Six decimals keep the lines short enough to read.
double rounded(double number) { return std::round(number * 1e6) / 1e6; }

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : rounded(static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace

std::string metricsLine(const Generation& generation) {
  nlohmann::ordered_json line;
  const auto add = [&](const std::string& name, auto number) {
    line[nlohmann::ordered_json::json_pointer('/' + name)] = number;
  };
  const RunTotals& totals = generation.totals;
  const GameBatch& batch = generation.games.batch;
  const bool mayDraw = generation.nets.best->model.game.spec().mayDraw;
  add("generation", totals.generation);
  add("seconds", rounded(totals.seconds));
  add("startup_seconds", rounded(totals.startupSeconds));
  add("games", totals.games);
  add("positions", totals.positions);
  add("steps", totals.steps);
  add("samples_learned", totals.samplesLearned);
  add("reuse", ratio(totals.samplesLearned, totals.positions));
  add("window", generation.window);
  add("best_generation", totals.resultGeneration());
  add("selfplay_seconds", rounded(totals.selfPlaySeconds));
  add("learn_seconds", rounded(totals.learnSeconds));
  add("gate_seconds", rounded(totals.gateSeconds));
  add("waiting_seconds", rounded(totals.waitingSeconds()));
  if (batch.games > 0) {
    add("game_length", ratio(batch.plies, batch.games));
    add("white_wins", ratio(batch.whiteWins, batch.games));
    if (mayDraw) add("draws", ratio(batch.draws, batch.games));
  }
  if (const TrainStats& training = generation.update.stats; training.steps > 0) {
    add("learning_rate", training.rate);
    for (const auto& [name, loss] : training.losses) add(name + "_loss", rounded(loss));
  }
  if (const auto& validation = generation.update.stats.validation) {
    for (const auto& [name, loss] : validation->losses)
      add("unseen_" + name + "_loss", rounded(loss));
    add("policy_entropy", rounded(validation->policyEntropy));
  }
  if (const auto& gap = generation.diagnostics.quantisationGap) {
    add("quantisation_gap/policy", rounded(gap->policy));
    add("quantisation_gap/value", rounded(gap->value));
  }
  if (const auto& gate = generation.gate.match) {
    add("gate/games", gate->score.games());
    add("gate/score", rounded(gate->score.share()));
    if (mayDraw) add("gate/draws", gate->score.draws);
    add("gate/accepted", gate->accepted);
  }
  if (const FallbackMatch& fallback = generation.fallback; fallback.score.games() > 0) {
    // Users' scripts read these names.
    add("anchor/games", fallback.score.games());
    add("anchor/score", rounded(fallback.score.share()));
    add("anchor/verdict", static_cast<int>(fallback.verdict));
  }
  if (const WorkerCounts& workers = totals.workers; workers != WorkerCounts{}) {
    add("workers/active", generation.games.activeWorkers);
    add("workers/waiting_shards", generation.games.shardsLeft);
    add("workers/shards", workers.shards);
    add("workers/games", workers.games);
    add("workers/stale_games", workers.staleGames);
    add("workers/refused_files", workers.refusedFiles);
  }
  if (const auto& exact = generation.diagnostics.exact) {
    add("exact/keeps_win", rounded(exact->keepsWin));
    add("exact/right_sign", rounded(exact->rightSign));
  }
  return jsonText(line);
}

}  // namespace btz
