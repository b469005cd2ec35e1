#pragma once

#include "nn/family.h"
#include "nn/sparse/quantised_net.h"

namespace btz {

/// The arguments are what only training needs, so that btzero-engine links neither.
inline Family sparseFamily(const Family::MakeModule& makeModule = nullptr,
                           Family::MakeEvaluator makeFloatEvaluator = nullptr) {
  return {.name = "sparse",
          .makeModule = makeModule,
          .makeNet = [](const Model& model, const InferenceOptions& /*options*/)
              -> std::shared_ptr<const Net> { return std::make_shared<QuantisedNet>(model); },
          .makeFloatEvaluator = makeFloatEvaluator,
          // Its own gradient runs only on a CPU, and no GPU has been measured to beat that.
          .suitsGpu = false,
          .inferenceCost = 1,
          .gamesAtOnce = 1,
          .size =
              [](const GameShape& shape, const Architecture& architecture) {
                const double hidden = architecture.hidden;
                return NetSize{.weights = hidden * (shape.inputs() + shape.actions()),
                               .activations = hidden};
              },
          .sizeText =
              [](const Architecture& architecture) { return std::to_string(architecture.hidden); },
          // Its gradient costs so little that the optimiser's step is much of a small batch's time.
          .quickBatchSize = 2048,
          .quickReuse = 3.4,
          .samplesPerReplica = 384,
          .unusedKeys = "net.blocks net.channels selfplay.evaluator selfplay.precision"};
}

}  // namespace btz
