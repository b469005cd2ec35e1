#pragma once

#include <memory>

#include "core/evaluator.h"
#include "nn/model.h"

namespace btz {

/// A `sparse` model in plain floating point, by Eigen: what the quantised net is measured against.
/// It must not outlive the model.
std::unique_ptr<Evaluator> floatSparseEvaluator(const Model& model);

}  // namespace btz
