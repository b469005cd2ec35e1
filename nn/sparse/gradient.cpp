#include "nn/sparse/gradient.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "base/softmax.h"
#include "core/position.h"
#include "nn/aligned_array.h"
#include "nn/sparse/float_kernels.h"

namespace btz {
namespace {

/// The hidden units of the samples in hand, which stay in the second-level cache.
constexpr std::size_t kBlockFloats = 1 << 15;

/// For each row of a layer, the samples of a block that add to its gradient. Summing by row lets
/// each sum stay in registers, which is twice as fast as adding to memory sample by sample.
class Contributions {
 public:
  Contributions(std::size_t rows, std::size_t block)
      // Not a power of two, or the lists would all begin in one set of the cache.
      : stride_(block + 16), counts_(rows), samples_(rows * stride_), factors_(rows * stride_) {}

  void add(std::int32_t row, std::int32_t sample) {
    samples_[row * stride_ + counts_[row]++] = sample;
  }
  void add(std::int32_t row, std::int32_t sample, float factor) {
    factors_[row * stride_ + counts_[row]] = factor;
    add(row, sample);
  }

  /// Adds each sample's row of `table` to those of `sums`, and forgets them all.
  void flush(const FloatKernels& kernels, const float* table, std::span<float> sums,
             bool weighted) {
    const std::size_t width = sums.size() / counts_.size();
    for (std::size_t row = 0; row < counts_.size(); ++row) {
      if (counts_[row] == 0) continue;
      const std::span samples(&samples_[row * stride_], std::exchange(counts_[row], 0));
      kernels.addRows({.table = table, .width = width, .indices = samples},
                      weighted ? &factors_[row * stride_] : nullptr, &sums[row * width]);
    }
  }

 private:
  std::size_t stride_;
  std::vector<std::size_t> counts_;
  std::vector<std::int32_t> samples_;
  std::vector<float> factors_;
};

class Backpropagation {
 public:
  Backpropagation(const TrainedLayers& layers, const ListedSamples& samples,
                  const LossWeights* weights)
      : layers_(layers), samples_(samples), weights_(weights) {
    std::iota(valueUnits_.begin(), valueUnits_.end(), 0);
  }

  Validation run() {
    const auto count = static_cast<std::int32_t>(samples_.values.size());
    for (std::int32_t first = 0; first < count; first += block_) {
      for (place_ = 0; place_ < std::min(block_, count - first); ++place_) take(first + place_);
      if (weights_ == nullptr) continue;
      toPolicy_.flush(kernels_, hidden_.data(), layers_.policy.rowGradients, true);
      toValue_.flush(kernels_, hidden_.data(), layers_.valueHidden.rowGradients, true);
      toInput_.flush(kernels_, ofSums_.data(), layers_.input.rowGradients, false);
    }
    return {
        .losses = {.policy = totals_.losses.policy / count, .value = totals_.losses.value / count},
        .policyEntropy = totals_.policyEntropy / count};
  }

 private:
  [[nodiscard]] ChosenRows rowsOf(const TrainedLayer& layer,
                                  std::span<const std::int32_t> indices) const {
    return {.table = layer.rows.data(), .width = width_, .indices = indices};
  }
  float* hidden() { return hidden_.data() + place_ * width_; }
  float* ofSums() { return ofSums_.data() + place_ * width_; }

  void take(std::int32_t sample) {
    const std::span<const std::int32_t> inputs = (*samples_.inputs)[sample];
    std::ranges::copy(layers_.input.biases, slopes_.data());
    kernels_.addRows(rowsOf(layers_.input, inputs), nullptr, slopes_.data());
    kernels_.activate({slopes_.data(), width_}, layers_.squared, hidden());

    // The heads add the gradient of the hidden units here.
    std::fill_n(ofSums(), width_, 0.0F);
    policyHead(sample);
    valueHead(sample);
    if (weights_ == nullptr) return;
    kernels_.chain({ofSums(), width_}, slopes_.data(), layers_.input.biasGradients.data());
    for (const std::int32_t input : inputs) toInput_.add(input, place_);
  }

  void policyHead(std::int32_t sample) {
    const std::span<const std::int32_t> moves = (*samples_.moves)[sample];
    if (moves.empty()) return;
    const float* shares = &samples_.shares[samples_.moves->starts[sample]];
    std::array<float, kMaxLegalActions> logits;
    std::array<float, kMaxLegalActions + 3> priors;
    kernels_.dotRows(rowsOf(layers_.policy, moves), hidden(), logits.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      priors[i] = logits[i] += layers_.policy.biases[moves[i]];
    }
    const float logSum = logSumAndSoftmax(priors, moves.size());

    float allShares = 0;
    float loss = 0;
    float entropy = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      allShares += shares[i];
      loss += shares[i] * (logSum - logits[i]);
      entropy += priors[i] * (logSum - logits[i]);
    }
    totals_.losses.policy += loss;
    totals_.policyEntropy += entropy;
    if (weights_ == nullptr) return;

    const float weight = weights_->policy / static_cast<float>(samples_.values.size());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      logits[i] = weight * (allShares * priors[i] - shares[i]);
    }
    backThrough(layers_.policy, moves, logits.data(), toPolicy_);
  }

  static float logSumAndSoftmax(std::span<float> logits, std::size_t count) {
    std::size_t top = 0;
    float highest = logits[0];
    for (std::size_t i = 1; i < count; ++i) {
      top = logits[i] > highest ? i : top;
      highest = std::max(highest, logits[i]);
    }
    softmax(logits, count);
    return highest - std::log(logits[top]);
  }

  void valueHead(std::int32_t sample) {
    const TrainedLayer& out = layers_.valueOut;
    kernels_.dotRows(rowsOf(layers_.valueHidden, valueUnits_), hidden(), units_.data());
    float output = out.biases[0];
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
      units_[unit] = std::max(units_[unit] + layers_.valueHidden.biases[unit], 0.0F);
      output += units_[unit] * out.rows[unit];
    }
    // tanh(v) = 2 sigmoid(2v) - 1.
    const float logit = 2 * output;
    const float target = (samples_.values[sample] + 1) / 2;
    const float odds = std::exp(-std::abs(logit));
    totals_.losses.value += std::max(logit, 0.0F) + std::log(1 + odds) - target * logit;
    if (weights_ == nullptr) return;

    const float winChance = (logit > 0 ? 1 : odds) / (1 + odds);
    const float ofOutput =
        2 * (winChance - target) * weights_->value / static_cast<float>(samples_.values.size());
    out.biasGradients[0] += ofOutput;
    std::size_t active = 0;
    for (std::size_t unit = 0; unit < units_.size(); ++unit) {
      out.rowGradients[unit] += ofOutput * units_[unit];
      activeUnits_[active] = static_cast<std::int32_t>(unit);
      ofActiveUnits_[active] = ofOutput * out.rows[unit];
      active += units_[unit] > 0 ? 1 : 0;
    }
    backThrough(layers_.valueHidden, {activeUnits_.data(), active}, ofActiveUnits_.data(),
                toValue_);
  }

  /// `gradients` are those of the head's outputs `rows`.
  void backThrough(const TrainedLayer& head, std::span<const std::int32_t> rows,
                   const float* gradients, Contributions& contributions) {
    kernels_.addRows(rowsOf(head, rows), gradients, ofSums());
    for (std::size_t i = 0; i < rows.size(); ++i) {
      head.biasGradients[rows[i]] += gradients[i];
      contributions.add(rows[i], place_, gradients[i]);
    }
  }

  const FloatKernels& kernels_ = availableFloatKernels().front();
  const TrainedLayers& layers_;
  const ListedSamples& samples_;
  const LossWeights* weights_;
  std::size_t width_ = layers_.input.biases.size();
  std::int32_t block_ = std::clamp(static_cast<int>(kBlockFloats / width_), 16, 256);
  /// Of the sample in hand, in its block.
  std::int32_t place_ = 0;
  Validation totals_;

  // For each sample of the block: the hidden units, and the gradient before their activation.
  AlignedArray<float> hidden_{block_ * width_};
  AlignedArray<float> ofSums_{block_ * width_};
  Contributions toInput_{layers_.input.rows.size() / width_, static_cast<std::size_t>(block_)};
  Contributions toPolicy_{layers_.policy.biases.size(), static_cast<std::size_t>(block_)};
  Contributions toValue_{layers_.valueHidden.biases.size(), static_cast<std::size_t>(block_)};

  // For the sample in hand.
  AlignedArray<float> slopes_{width_};
  std::vector<std::int32_t> valueUnits_ = std::vector<std::int32_t>(layers_.valueOut.rows.size());
  std::vector<std::int32_t> activeUnits_ = valueUnits_;
  std::vector<float> units_ = std::vector<float>(valueUnits_.size());
  std::vector<float> ofActiveUnits_ = units_;
};

}  // namespace

Validation backpropagate(const TrainedLayers& layers, const ListedSamples& samples,
                         const LossWeights* weights) {
  return Backpropagation(layers, samples, weights).run();
}

}  // namespace btz
