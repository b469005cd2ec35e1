// Move classes for a net whose input is an array of numbers, as in LibTorch and ONNX.
#pragma once

#include "core/game_shape.h"

namespace btz {

/// An action's class is the sum, over these terms, of its input times its factor.
struct ClassTerm {
  std::vector<std::int64_t> inputs;
  std::vector<float> factors;
};

inline std::vector<ClassTerm> classTerms(const GameShape& shape) {
  std::vector<ClassTerm> terms;
  for (const auto& [word, adds, targets] : shape.classWords) {
    ClassTerm& term = terms.emplace_back();
    for (const Bits64 target : targets) {
      term.inputs.push_back(target != 0 ? shape.inputIndex(word, lowest(target)) : 0);
      term.factors.push_back(target != 0 ? static_cast<float>(adds) : 0);
    }
  }
  return terms;
}

}  // namespace btz
