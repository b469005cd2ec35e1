#pragma once

#include <optional>

#include <ATen/Tensor.h>

#include "core/game.h"

namespace btz {

/// What becomes of a net's inputs and actions when the board is mirrored left to right.
struct Mirror {
  /// For each, the index of its mirror image.
  at::Tensor inputs;
  at::Tensor actions;
};

/// Nothing, unless the game has that symmetry and each of its planes has it too.
std::optional<Mirror> mirrorOf(const Game& game, at::Device device);

/// A mirrored net has its units in pairs, half a layer apart. This swaps them along a dimension.
inline at::Tensor swapPairs(const at::Tensor& tensor, int dimension) {
  return tensor.roll(tensor.size(dimension) / 2, dimension);
}

}  // namespace btz
