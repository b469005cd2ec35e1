#pragma once

#include <memory>

#include "core/evaluator.h"

namespace btz {

/// The same net behind one thread of its own, which joins what all evaluators submit into large
/// batches: what a GPU needs. Its answers are the net's.
std::shared_ptr<const Net> batchingNet(std::shared_ptr<const Net> net);

}  // namespace btz
