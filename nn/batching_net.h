#pragma once

#include <memory>

#include "core/evaluator.h"

namespace btz {

/// The same net behind the process's one inference thread, which joins what all its evaluators
/// submit into the large batches that a GPU needs.
std::shared_ptr<const Net> batchingNet(std::shared_ptr<const Net> net);

}  // namespace btz
