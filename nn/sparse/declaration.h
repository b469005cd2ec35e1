// The `sparse` net. Few inputs are on, and few of them change from one position to the next, so the
// first layer is a handful of additions. Only the policy rows of the moves in question are
// computed.
#pragma once

#include "core/game.h"
#include "nn/architecture.h"
#include "nn/sparse/layer.h"

namespace btz {

inline constexpr std::array kSparseSizes{kHiddenSize, kValueHiddenSize, kExtraPlanesSize,
                                         kMoveClassesSize};

inline constexpr const char* kInputLayer = "input";
/// A move's logit is the policy's, plus this layer's for its class. The first class has none, so
/// what is learned of a move in one class serves in all.
inline constexpr const char* kClassLayer = "policy_by_class";
inline constexpr const char* kValueHiddenLayer = "value_hidden";

/// The hot loops of gradient.cpp and quantised_net.cpp are written for these layers, with the input
/// layer first and the policy next. All else follows from them. `shape` is as `seenBy` gives it.
inline std::vector<Layer> sparseLayers(const GameShape& shape, const Architecture& size) {
  using enum Activation;
  using enum Symmetry;
  const std::vector<Layer> layers{
      {kInputLayer, kPlanes, size.hidden, size.squared ? SquaredRelu : Relu, Paired},
      {kPolicyLayer, kInputLayer, shape.actions(), Linear, AsActions},
      {kClassLayer, kInputLayer, (shape.moveClasses() - 1) * shape.actions(), Linear, AsActions},
      {kValueHiddenLayer, kInputLayer, size.valueHidden, Relu, Paired},
      {kValueLayer, kValueHiddenLayer, 1, Linear, Unchanged},
  };
  return connected(shape.inputs(), layers);
}

/// The weights, or the biases, of a policy with the rows of `GameShape::policyRows`.
inline void joinClasses(std::span<const float> common, std::span<const float> byClass,
                        float* joined) {
  joined = std::ranges::copy(common, joined).out;
  for (; !byClass.empty(); byClass = byClass.subspan(common.size()))
    joined = std::ranges::transform(common, byClass, joined, std::plus()).out;
}

}  // namespace btz
