#include "train/metrics.h"

#include <cmath>

#include <nlohmann/json.hpp>

namespace btz {
namespace {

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
  return line.dump();
}

}  // namespace btz
