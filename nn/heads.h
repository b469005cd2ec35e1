#pragma once

#include <map>
#include <string>

namespace btz {

/// A net's outputs, as LibTorch tensors or as values in an ONNX graph.
template <class Array>
struct Heads {
  /// [batch, actions], logits.
  Array policy;
  /// [batch, 1], before the tanh.
  Array value;
  /// Any further ones by name, each [batch, any number]. A loss may read them; a search does not.
  std::map<std::string, Array> auxiliary;
};

}  // namespace btz
