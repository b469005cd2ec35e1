// A net for Breakthrough and its inference as one C++ header; runtime.inc is the code in it.
#pragma once

#include <optional>
#include <span>

#include "base/embedded.h"
#include "nn/model.h"
#include "nn/sparse/quantised_weights.h"

namespace btz {

struct NetHeader {
  std::string text;
  /// Each is one unit of UTF-16, and up to three bytes of the text.
  std::size_t characters;
  /// What the header plays with.
  QuantisedWeights weights;
  /// They are coarser than the engine's.
  bool rounded;
  double bitsPerWeight;
};

/// With the finest weights that fit. Throws InputError for a net of another family or game, and for
/// one that would have to be rounded too far.
NetHeader netHeader(const Model& model, std::optional<std::size_t> mostCharacters);

std::span<const EmbeddedFile> headerRuntime();

}  // namespace btz
