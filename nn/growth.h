#pragma once

#include "nn/model.h"

namespace btz {

/// A net of `wide`'s shape that gives `narrow`'s answers. Its new units read their inputs by
/// `wide`'s weights, and nothing that `narrow` had reads them yet. Its new move classes begin as
/// the ones that they are split from, and its new blocks pass their input on. Throws InputError if
/// the two do not fit.
Model grown(const Model& narrow, Model wide);

}  // namespace btz
