// One function for each parser that we wrote. The tests feed them a few thousand damaged inputs,
// and `.ci/run fuzz` lets libFuzzer search for more.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace btz {

struct FuzzTarget {
  std::string name;
  std::vector<std::string> goodInputs;
  /// Reads the input and uses the result. It may throw InputError; anything else is a fault.
  std::function<void(const std::string&)> read;
};

std::vector<FuzzTarget> fuzzTargets();

}  // namespace btz
