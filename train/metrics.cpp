#include "train/metrics.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace btz {
namespace {

constexpr std::uintmax_t kMaxMetricsBytes = std::uintmax_t{4} << 30;

/// Six decimals keep the lines short enough to read.
double brief(double number) { return std::round(number * 1e6) / 1e6; }

double ratio(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : brief(static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace

std::string metricsLine(const GenerationReport& report) {
  const Progress& totals = report.totals;
  nlohmann::ordered_json line{{"generation", totals.generation},
                              {"seconds", brief(totals.seconds)},
                              {"games", totals.games},
                              {"positions", totals.positions},
                              {"steps", totals.steps},
                              {"samples_learned", totals.samplesLearned},
                              {"reuse", ratio(totals.samplesLearned, totals.positions)},
                              {"window", report.window},
                              {"best_generation", totals.bestGeneration},
                              {"selfplay_seconds", brief(totals.selfPlaySeconds)},
                              {"learn_seconds", brief(totals.learnSeconds)},
                              {"gate_seconds", brief(totals.gateSeconds)},
                              {"waiting_seconds", brief(totals.waitingSeconds())}};
  if (report.games > 0) {
    line["game_length"] = ratio(report.plies, report.games);
    line["white_wins"] = ratio(report.whiteWins, report.games);
  }
  if (const Lesson& lesson = report.lesson; lesson.steps > 0) {
    line["learning_rate"] = lesson.rate;
    line["policy_loss"] = brief(lesson.losses.policy);
    line["value_loss"] = brief(lesson.losses.value);
  }
  if (const auto& unseen = report.lesson.onUnseen) {
    line["unseen_policy_loss"] = brief(unseen->losses.policy);
    line["unseen_value_loss"] = brief(unseen->losses.value);
    line["policy_entropy"] = brief(unseen->policyEntropy);
  }
  if (const auto& gap = report.quantisationGap) {
    line["quantisation_gap"] = {{"policy", brief(gap->policy)}, {"value", brief(gap->value)}};
  }
  if (const auto& gate = report.gate) {
    line["gate"] = {{"games", gate->score.games()},
                    {"score", brief(gate->score.share())},
                    {"accepted", gate->accepted}};
  }
  if (const WorkerTotals& workers = totals.workers; workers != WorkerTotals{}) {
    line["workers"] = {{"active", report.activeWorkers},
                       {"shards", workers.shards},
                       {"games", workers.games},
                       {"stale_games", workers.staleGames},
                       {"refused_files", workers.refusedFiles}};
  }
  if (const auto& exact = report.exact) {
    line["exact"] = {{"keeps_win", brief(exact->keepsWin)},
                     {"right_sign", brief(exact->rightSign)}};
  }
  return line.dump();
}

std::optional<MetricsRow> parseMetricsLine(const std::string& line) {
  // Our own lines have two levels, and flattening thousands would overflow the stack.
  if (std::ranges::count(line, '{') + std::ranges::count(line, '[') > 100) return std::nullopt;
  const nlohmann::json fields = nlohmann::json::parse(line, nullptr, false).flatten();
  MetricsRow row;
  for (const auto& [path, value] : fields.items()) {
    if (path.empty()) continue;
    if (value.is_number()) row[path.substr(1)] = value;
    if (value.is_boolean()) row[path.substr(1)] = value.get<bool>() ? 1 : 0;
  }
  if (!row.contains("generation") || !row.contains("seconds")) return std::nullopt;
  // Readers turn it into an integer.
  if (row["generation"] < 0 || row["generation"] > 1e15) return std::nullopt;
  return row;
}

std::vector<MetricsRow> readMetrics(const fs::path& path) {
  std::vector<MetricsRow> rows;
  for (const std::string& line : split(readFile(path, kMaxMetricsBytes), '\n')) {
    if (auto row = parseMetricsLine(line)) rows.push_back(std::move(*row));
  }
  return rows;
}

}  // namespace btz
