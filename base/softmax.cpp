#include "base/softmax.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace btz {
namespace {

/// e^x for x <= 0, as 2^whole * e^rest. It stops falling at e^-60, well clear of denormals.
inline float exponential(float x) {
  const float twos = std::max(x, -60.0F) * std::numbers::log2e_v<float>;
  const auto whole = static_cast<std::int32_t>(twos - 0.5F);
  const float rest = (twos - static_cast<float>(whole)) * std::numbers::ln2_v<float>;
  const float series =
      1 + rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120)))));
  return series * std::bit_cast<float>((whole + 127) << 23);
}

}  // namespace

void softmax(std::span<float> logits) {
  float highest = logits.front();
  for (const float logit : logits) highest = std::max(highest, logit);
  for (float& logit : logits) logit = exponential(logit - highest);
  float sum = 0;
  for (const float weight : logits) sum += weight;
  const float share = 1 / sum;
  for (float& weight : logits) weight *= share;
}

float squash(float x) {
  const float decay = exponential(-2 * std::abs(x));
  return std::copysign((1 - decay) / (1 + decay), x);
}

}  // namespace btz
