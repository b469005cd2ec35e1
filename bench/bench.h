#pragma once

#include <string>
#include <vector>

#include "api/common/json.h"
#include "train/backend.h"

namespace btz {

struct BenchResult {
  std::string kernels;
  int cores;
  /// Each stage's name, and the things that it does in a second.
  std::vector<std::pair<std::string, double>> rates;
  std::string signature;
};

/// A hash of what the search finds with the quantised net. It is the same on every processor, and
/// changes with any change in what either computes.
std::string benchSignature();

/// Measures each stage on fixed work: 8x8, with nets of random weights.
BenchResult bench(const Backend& backend);

Json toJson(const BenchResult& result);

}  // namespace btz
