#include "api/common/json.h"

namespace btz {

Json orNull(std::optional<double> number) { return number ? Json(*number) : Json(); }

Json scoreJson(double points, int games) {
  return {{"games", games}, {"score", games > 0 ? Json(points / games) : Json()}};
}

Json scoreJson(const ShareEstimate& estimate) {
  return {{"games", estimate.games},
          {"score", estimate.games > 0 ? Json(estimate.share) : Json()},
          {"score_low", estimate.low},
          {"score_high", estimate.high}};
}

Json eloJson(const EloEstimate& estimate) {
  return {{"elo", orNull(estimate.elo)},
          {"elo_low", orNull(estimate.low)},
          {"elo_high", orNull(estimate.high)}};
}

Json winsInJson(Outlook outlook) {
  const int sign = signOf(outlook.verdict);
  return sign != 0 ? Json(sign * outlook.winnersMoves()) : Json();
}

}  // namespace btz
