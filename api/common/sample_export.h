#pragma once

#include "base/system/npz_file.h"
#include "selfplay/samples.h"

namespace btz {

/// The arrays that docs/export.md describes. The game must outlive them.
std::vector<NumpyArray> sampleArrays(const Game& game, std::size_t count,
                                     const std::function<Sample(std::size_t)>& sampleAt);

}  // namespace btz
