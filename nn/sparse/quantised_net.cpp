#include "nn/sparse/quantised_net.h"

#include <algorithm>
#include <numeric>

#include "base/floats.h"
#include "base/softmax.h"

namespace btz {
namespace {

/// The first layer's sums for some earlier position. The next position of the same game and side
/// differs in few features, and integer sums come out the same in any order.
struct Accumulator {
  Features features{};
  AlignedArray<std::int16_t> sums;
};

class QuantisedEvaluator final : public Evaluator {
 public:
  QuantisedEvaluator(const Game& game, const Kernels& kernels, const QuantisedWeights& weights,
                     int slots)
      : game_(game),
        kernels_(kernels),
        weights_(weights),
        featureWords_(game.shape().featureWords()),
        accumulators_(2UL * slots, Accumulator{.sums = weights.inputBiases}),
        activations_(weights.width) {
    std::iota(rows_.begin(), rows_.begin() + std::ssize(weights.valueOutWeights),
              game.shape().actions());
  }

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) {
      const std::int16_t factor =
          kernels_.activate(firstLayer(*request), weights_.width, activations_.data());
      heads(*request, weights_.sumUnit * (1 << 15) / static_cast<float>(factor));
    }
  }

 private:
  static constexpr std::size_t kMaxFeatures = sizeof(Features) * 8;
  static constexpr std::size_t kMaxRows =
      Architecture::kMaxValueHidden + kMaxLegalActions + kRowStep;

  const std::int16_t* firstLayer(const EvalRequest& request) {
    Features features;
    game_.features(request.position, features);
    Accumulator& last = accumulators_[2 * request.slot + static_cast<int>(request.position.mover)];
    FixedList<std::uint16_t, kMaxFeatures> added;
    FixedList<std::uint16_t, kMaxFeatures> removed;
    for (int word = 0; word < featureWords_; ++word) {
      const Bits64 changed = features[word] ^ last.features[word];
      forEachSquare(changed & features[word], [&](int bit) { added.push(64 * word + bit); });
      forEachSquare(changed & ~features[word], [&](int bit) { removed.push(64 * word + bit); });
      last.features[word] = features[word];
    }
    kernels_.accumulate(last.sums.data(), weights_.inputRows.data(), weights_.width, added, removed,
                        last.sums.data());
    return last.sums.data();
  }

  void heads(EvalRequest& request, float activationUnit) {
    const std::size_t valueUnits = weights_.valueOutWeights.size();
    const std::size_t actions = request.actions.size();
    // Whole groups are copied, which is faster; the rest of the last one is then made harmless.
    for (std::size_t i = 0; i < actions; i += kRowStep) {
      std::memcpy(&rows_[valueUnits + i], &request.actions[i], kRowStep * sizeof(Action));
    }
    std::fill_n(&rows_[valueUnits + actions], kRowStep, rows_[0]);
    std::array<std::int32_t, kMaxRows> products;
    kernels_.dotRows(activations_.data(), weights_.headRows.data(), weights_.width,
                     {rows_.data(), roundedUp(valueUnits + actions, kRowStep)}, products.data());

    for (std::size_t i = 0; i < actions; ++i) {
      const Action row = request.actions[i];
      request.priors[i] =
          static_cast<float>(products[valueUnits + i]) * activationUnit * weights_.headUnits[row] +
          weights_.headBiases[row];
    }
    Floats value{};
    for (std::size_t unit = 0; unit < valueUnits; unit += kFloatLanes) {
      const std::size_t row = rows_[unit];
      const Floats hidden =
          loadFloats(&products[unit]) * activationUnit * loadFloats(&weights_.headUnits[row]) +
          loadFloats(&weights_.headBiases[row]);
      value += higher(hidden, Floats{}) * loadFloats(&weights_.valueOutWeights[unit]);
    }
    request.value = Value(squash(sumOf(value) + weights_.valueOutBias));
    softmax(request.priors, actions);
  }

  const Game& game_;
  const Kernels kernels_;
  const QuantisedWeights& weights_;
  const int featureWords_;
  std::vector<Accumulator> accumulators_;
  AlignedArray<std::int8_t> activations_;
  /// The value head's rows, which stay, then those of the request in hand.
  std::array<std::uint16_t, kMaxRows> rows_{};
};

}  // namespace

QuantisedNet::QuantisedNet(const Model& model, const Kernels& kernels)
    : game_(model.game), kernels_(kernels), weights_(SparseWeights(model), game_.shape()) {}

std::unique_ptr<Evaluator> QuantisedNet::evaluator(int slots) const {
  return std::make_unique<QuantisedEvaluator>(game_, kernels_, weights_, slots);
}

}  // namespace btz
