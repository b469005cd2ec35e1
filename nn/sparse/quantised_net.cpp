#include "nn/sparse/quantised_net.h"

#include <algorithm>
#include <numeric>

#include "base/instruction_sets.h"
#include "base/softmax.h"
#include "nn/sparse/first_layer.h"

namespace btz {
namespace {

class QuantisedEvaluator final : public Evaluator {
 public:
  QuantisedEvaluator(const Game& game, const Kernels& kernels, const QuantisedWeights& weights,
                     int slots)
      : game_(game),
        kernels_(kernels),
        weights_(weights),
        valueOut_(weights_.floatLayers.at(kValueLayer)),
        firstLayer_(kernels_, weights_, game.shape(), slots),
        activations_(weights.width) {
    std::iota(rows_.begin(), rows_.begin() + std::ssize(valueOut_.weights),
              weights.firstRows.at(kValueHiddenLayer));
  }

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) answer_(this, request);
  }

 private:
  using Answer = void (*)(QuantisedEvaluator*, EvalRequest*);

  static constexpr std::size_t kMaxRows =
      static_cast<std::size_t>(kValueHiddenSize.range.most) + kMaxLegalActions + kRowStep;

  static Answer answerFor([[maybe_unused]] const Kernels& kernels) {
#ifdef __x86_64__
    // The loops over moves are too short to gain from AVX-512; they lose by it.
    if (kernels.hasAvx2) return withAvx2<answer<Floats8>>;
#endif
    return answer<Floats4>;
  }

  template <class Vector>
  [[gnu::always_inline]] static void answer(QuantisedEvaluator* self, EvalRequest* request) {
    self->findLogits(*request);
    softmax<Vector>(request->priors, request->actions.size(), request->inverseTemperature);
  }

  /// And the value.
  [[gnu::always_inline]] void findLogits(EvalRequest& request) {
    Features features;
    game_.features(request.position, features);
    const std::int16_t* sums = firstLayer_.sums(features, request.slot, request.position.mover);
    const ActivationScale scale =
        kernels_.activate(sums, weights_.width, weights_.squared, activations_.data());
    const float rootUnit =
        weights_.sumUnit * (1 << 15) / static_cast<float>(scale.factor << scale.shift);
    const float activationUnit =
        rootUnit * (weights_.squared ? rootUnit : 1.0F / kHighestRoot) * (1 << 15);

    const std::size_t valueUnits = valueOut_.weights.size();
    const std::size_t actions = request.actions.size();
    game_.shape().policyRows(features, request.actions, &rows_[valueUnits]);
    std::fill_n(&rows_[valueUnits + actions], kRowStep, rows_[0]);
    std::array<std::int32_t, kMaxRows> products;
    kernels_.dotRows(activations_.data(), weights_.headRows.data(), weights_.width,
                     {rows_.data(), roundedUp(valueUnits + actions, kRowStep)}, products.data());

    for (std::size_t i = 0; i < actions; ++i) {
      const std::size_t row = rows_[valueUnits + i];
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
      value += higher(hidden, Floats{}) * loadFloats(&valueOut_.weights[unit]);
    }
    request.value = Value(portableTanh(sumOf(value) + valueOut_.biases[0]));
  }

  const Game& game_;
  const Kernels kernels_;
  const Answer answer_ = answerFor(kernels_);
  /// A copy, because a Xeon reloads a row into its cache much more slowly if another core holds
  /// that row too.
  const QuantisedWeights weights_;
  const QuantisedWeights::FloatLayer& valueOut_;
  FirstLayer firstLayer_;
  AlignedArray<std::int8_t> activations_;
  /// The rows to multiply: first the value head's, and then those of the request's actions.
  std::array<std::uint16_t, kMaxRows> rows_{};
};

}  // namespace

std::unique_ptr<Evaluator> QuantisedNet::evaluator(int slots) const {
  return std::make_unique<QuantisedEvaluator>(game_, kernels_, weights_, slots);
}

}  // namespace btz
