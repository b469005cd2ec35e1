// The `sparse` net. Few inputs are on, and few of them change from one position to the next, so the
// first layer is a handful of additions. Only the policy rows of the moves in question are
// computed.
#pragma once

#include "core/game.h"
#include "nn/architecture.h"
#include "nn/sparse/layer.h"

namespace btz {

inline constexpr std::array kSparseSizes{kHiddenSize, kValueHiddenSize};

inline constexpr const char* kInputLayer = "input";
inline constexpr const char* kValueHiddenLayer = "value_hidden";

/// The hot loops of gradient.cpp and quantised_net.cpp are written for these layers, with the input
/// layer first and the policy next. All else follows from them.
inline std::vector<Layer> sparseLayers(const GameShape& shape, const Architecture& size) {
  using enum Activation;
  using enum Symmetry;
  const std::vector<Layer> layers{
      {kInputLayer, kPlanes, size.hidden, size.squared ? SquaredRelu : Relu, Paired},
      {kPolicyLayer, kInputLayer, shape.actions(), Linear, AsActions},
      {kValueHiddenLayer, kInputLayer, size.valueHidden, Relu, Paired},
      {kValueLayer, kValueHiddenLayer, 1, Linear, Unchanged},
  };
  return connected(shape.inputs(), layers);
}

}  // namespace btz
