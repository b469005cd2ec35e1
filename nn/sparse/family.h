#pragma once

#include "nn/family.h"
#include "nn/sparse/weights.h"

namespace btz {

inline NetSize sparseSize(const GameShape& shape, const Architecture& architecture) {
  // Its gradient keeps only the first layer's outputs.
  NetSize size{.weights = 0, .activations = 1.0 * architecture.hidden};
  for (const Layer& layer : sparseLayers(shape, architecture))
    size.weights += 1.0 * layer.inputs * layer.outputs;
  return size;
}

inline Family sparseFamily(const Family::MakeModule& makeModule,
                           Family::MakeEvaluator makeFloatEvaluator) {
  return {.name = kSparseFamily,
          .makeModule = makeModule,
          .sizes = kSparseSizes,
          .makeNet = [](const Model& model,
                        const InferenceOptions& /*options*/) { return quantisedNet(model); },
          .makeFloatEvaluator = makeFloatEvaluator,
          // Its own gradient runs only on a CPU, and no GPU has been measured to beat that.
          .suitsGpu = false,
          .inferenceCost = 1,
          .gamesAtOnce = 1,
          .size = sparseSize,
          .sizeText =
              [](const Architecture& architecture) { return std::to_string(architecture.hidden); },
          // Its gradient costs so little that the optimiser's step is much of a small batch's time.
          .quickBatchSize = 2048,
          .quickReuse = 3.4,
          .quickGenerationPositions = 36'864,
          .samplesPerReplica = 384,
          .unusedKeys = "selfplay.evaluator selfplay.precision"};
}

}  // namespace btz
