#include "apps/report/history.h"

namespace btz {
namespace {

/// A mean takes in at most this fraction of the points so far, so that the early ones stay fine
/// enough for a logarithmic axis.
constexpr double kWidestMean = 1.0 / 200;
constexpr std::size_t kMostGateScores = 600;

void removeStartup(MetricsRow& row) {
  const double startup = row["startup_seconds"];
  row["waiting_seconds"] = std::max(0.0, row["waiting_seconds"] - threadsOf(row) * startup);
  row["seconds"] -= startup;
}

void addDerivedMetrics(MetricsRow& row, MetricsRow& before) {
  const double seconds = row["seconds"] - before["seconds"];
  for (const std::string total :
       {"positions", "samples_learned", "workers/games", "workers/stale_games"}) {
    if (!row.contains(total) || seconds <= 0) continue;
    const double done = row[total] - before[total];
    // The first generation learns nothing, and the last may play nothing.
    if (done > 0 || total.starts_with("workers/")) row[total + "_per_second"] = done / seconds;
  }
  if (row.contains("gate/accepted")) row["gate/refused"] = 1 - row["gate/accepted"];
}

}  // namespace

void History::Trace::add(Point point) {
  means.push_back({.at = point, .count = 1});
  ++points;
  if (means.size() < kPointsPerStretch + 2) return;
  const auto next = means.end() - kPointsPerStretch - 1;
  if (next[-1].count + 1 > kWidestMean * static_cast<double>(points)) return;
  next[-1].add(*next);
  means.erase(next);
}

void History::add(MetricsRow row) {
  removeStartup(row);
  addDerivedMetrics(row, last_);
  if (const double x = row[x_]; x > 0) {
    for (const auto& [metric, value] : row) traces_[metric].add({x, value});
    if (row.contains("gate/score")) addGateMatch({x, row["gate/score"]}, row["gate/accepted"] > 0);
  }
  last_ = std::move(row);
}

void History::addGateMatch(Point score, bool accepted) {
  // Each decision is counted by itself, so that both keep their share whatever their order.
  Decisions& alike = gates_[accepted ? 1 : 0];
  if (alike.count++ % gateStride_ == 0) alike.scores.push_back(score);
  if (gates_[0].scores.size() + gates_[1].scores.size() <= kMostGateScores) return;
  gateStride_ *= 2;
  for (auto& [scores, count] : gates_) {
    for (std::size_t index = 0; index < scores.size(); index += 2)
      scores[index / 2] = scores[index];
    scores.resize((scores.size() + 1) / 2);
  }
}

double History::total(const std::string& metric) const {
  return last_.contains(metric) ? last_.at(metric) : 0;
}

std::span<const Mean> History::means(const std::string& metric) const {
  if (!traces_.contains(metric)) return {};
  return traces_.at(metric).means;
}

}  // namespace btz
