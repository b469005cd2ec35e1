#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace btz {

/// Rounds each gradient that is smaller than `least` to that size or to 0, so that its mean stays
/// the same. Most are that small, and a gradient of 0 takes no work.
class Thinning {
 public:
  explicit Thinning(float least) : least_(least) {}

  float operator()(float gradient) {
    // Multiples of the golden ratio are spread more evenly than random numbers are.
    phase_ += 0x9e3779b9;
    const float size = std::abs(gradient);
    const float kept = std::copysign(std::max(size, least_), gradient);
    return kept * static_cast<float>(size >= least_ * 0x1p-32F * static_cast<float>(phase_));
  }

 private:
  float least_;
  std::uint32_t phase_ = 0;
};

}  // namespace btz
