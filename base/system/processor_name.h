#pragma once

#include <string>

namespace btz {

/// As the system gives it: "AMD EPYC 7763 64-Core Processor".
std::string processorName();

}  // namespace btz
