#pragma once

#include <cstdint>
#include <vector>

#include "core/game_shape.h"
#include "nn/sparse/kernels.h"
#include "nn/sparse/quantised_weights.h"

namespace btz {

/// The first layer of a `sparse` net, worked out from the sums for an earlier position. Positions
/// of one game and side differ in few features, and integer sums come out the same in any order.
class FirstLayer {
 public:
  /// `kernels` and `weights` must outlive this.
  FirstLayer(const Kernels& kernels, const QuantisedWeights& weights, const GameShape& shape,
             int slots);

  /// The layer's sums before their activation. They are valid until the next call.
  const std::int16_t* sums(const Features& features, int slot, Side mover);

 private:
  struct Accumulator {
    Features features{};
    AlignedArray<std::int16_t> sums;
  };

  /// The latest positions of one game and side.
  struct History {
    std::vector<Accumulator> latest;
    std::size_t oldest = 0;
  };

  [[nodiscard]] const Accumulator& nearest(const History& history, const Features& features) const;

  const Kernels& kernels_;
  const QuantisedWeights& weights_;
  int featureWords_;
  std::vector<History> histories_;
};

}  // namespace btz
