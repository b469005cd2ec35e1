#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace btz {

/// Zeroed numbers that start on a cache line, as the kernels need.
template <class Number>
class AlignedArray {
 public:
  explicit AlignedArray(std::size_t size) : lines_((size + kPerLine - 1) / kPerLine) {}

  [[nodiscard]] Number* data() { return reinterpret_cast<Number*>(lines_.data()); }
  [[nodiscard]] const Number* data() const {
    return reinterpret_cast<const Number*>(lines_.data());
  }

 private:
  static constexpr std::size_t kPerLine = 64 / sizeof(Number);
  struct alignas(64) CacheLine {
    std::array<Number, kPerLine> numbers;
  };

  std::vector<CacheLine> lines_;
};

}  // namespace btz
