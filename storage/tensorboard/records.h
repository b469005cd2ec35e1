// The bytes of TensorBoard's events, each framed as a TFRecord.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace btz {

/// What an event file begins with.
std::string versionRecord(double wallTime);

/// Makes a TensorBoard that is running forget all steps that it has read so far.
std::string startRecord(double wallTime);

std::string scalarsRecord(double wallTime, std::int64_t step,
                          const std::map<std::string, double>& scalars);

}  // namespace btz
