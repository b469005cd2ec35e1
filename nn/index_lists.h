#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace btz {

/// One list of indices after another: for each sample of a batch, the inputs that are on, or the
/// moves that are legal.
struct IndexLists {
  std::vector<std::int32_t> indices;
  /// Where each list begins in `indices`, and where the next would.
  std::vector<std::int32_t> starts{0};

  void clear() {
    indices.clear();
    starts.resize(1);
  }
  /// Makes a list of the indices that were added since the last one.
  void endList() { starts.push_back(static_cast<std::int32_t>(indices.size())); }

  [[nodiscard]] std::int64_t size() const { return std::ssize(starts) - 1; }
  [[nodiscard]] std::span<const std::int32_t> operator[](std::int64_t list) const {
    return std::span(indices).subspan(starts[list], starts[list + 1] - starts[list]);
  }
  [[nodiscard]] std::int64_t longest() const {
    std::int32_t most = 0;
    for (std::int64_t list = 0; list < size(); ++list) {
      most = std::max(most, starts[list + 1] - starts[list]);
    }
    return most;
  }

  bool operator==(const IndexLists&) const = default;
};

}  // namespace btz
