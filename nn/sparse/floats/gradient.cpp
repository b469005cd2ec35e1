#include "nn/sparse/floats/gradient.h"

#include <cmath>
#include <numeric>
#include <utility>

#include "base/softmax.h"
#include "core/position.h"
#include "nn/aligned_array.h"
#include "nn/sparse/floats/row_table.h"
#include "nn/sparse/floats/thinning.h"

namespace btz {
namespace {

/// So many hidden units, those of a block of samples, stay in the second-level cache.
constexpr std::size_t kBlockFloats = 1 << 15;
/// In half precision, of a sample's loss by a logit. Up to about this size, `Thinning` leaves the
/// loss on held-out games as it is.
constexpr float kLeastGradient = 0.03F;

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
  void flush(const FloatKernels& kernels, const RowTable& table, std::span<float> sums,
             bool weighted) {
    const std::size_t width = sums.size() / counts_.size();
    for (std::size_t row = 0; row < counts_.size(); ++row) {
      if (counts_[row] == 0) continue;
      const std::span samples(&samples_[row * stride_], std::exchange(counts_[row], 0));
      kernels.addRows(table.choose(samples), weighted ? &factors_[row * stride_] : nullptr,
                      &sums[row * width]);
    }
  }

 private:
  std::size_t stride_;
  std::vector<std::size_t> counts_;
  std::vector<std::int32_t> samples_;
  std::vector<float> factors_;
};

/// A layer that reads the hidden units.
struct Head {
  const TrainedLayer& layer;
  RowTable rows;
  Contributions contributions;
};

/// Such a layer with a ReLU, and after it a layer of one output.
struct ScalarHead {
  Head& hidden;
  const TrainedLayer& out;
  std::vector<std::int32_t> allUnits = std::vector<std::int32_t>(out.inputs);
  // For the current sample.
  std::vector<float> units = std::vector<float>(out.inputs);
  std::vector<std::int32_t> activeUnits = allUnits;
  std::vector<float> activeGradients = units;
};

class Backpropagation {
 public:
  Backpropagation(const std::vector<TrainedLayer>& layers, const ListedSamples& samples,
                  const LossWeights* weights, bool half)
      : layers_(layers), samples_(samples), weights_(weights), half_(half) {}

  Validation run() {
    const std::int32_t count = samples_.size();
    for (std::int32_t first = 0; first < count; first += block_) {
      for (place_ = 0; place_ < std::min(block_, count - first); ++place_) take(first + place_);
      if (weights_ == nullptr) continue;
      for (auto& [name, head] : heads_)
        head.contributions.flush(kernels_, blockHidden_, head.layer.rowGradients, true);
      inputContributions_.flush(kernels_, blockGradients_, input_.rowGradients, false);
    }
    for (auto& [name, total] : totals_.losses) total /= count;
    totals_.policyEntropy /= count;
    return totals_;
  }

 private:
  /// A term of the loss.
  struct Term {
    double& total;
    float weight;
  };

  Term term(const std::string& name) {
    return {.total = totals_.losses[name], .weight = weights_ != nullptr ? weights_->of(name) : 0};
  }

  Head& head(const std::string& name) {
    const TrainedLayer& layer = *findLayer(layers_, name);
    return heads_.emplace(name, Head{layer, tableOf(layer), Contributions(layer.outputs, block_)})
        .first->second;
  }

  ScalarHead scalarHead(const std::string& outputName) {
    const TrainedLayer& out = *findLayer(layers_, outputName);
    ScalarHead made{.hidden = head(out.source), .out = out};
    std::iota(made.allUnits.begin(), made.allUnits.end(), 0);
    return made;
  }

  [[nodiscard]] RowTable tableOf(const TrainedLayer& layer) const {
    RowTable table(kernels_, layer.rows.size() / width_, width_, half_);
    table.set(0, layer.rows);
    return table;
  }
  float* hidden() { return hidden_.data(); }
  float* hiddenGradients() { return hiddenGradients_.data(); }

  void take(std::int32_t sample) {
    const std::span<const std::int32_t> inputs = samples_.inputs[sample];
    std::ranges::copy(input_.biases, slopes_.data());
    kernels_.addRows(inputRows_.choose(inputs), nullptr, slopes_.data());
    kernels_.activate({slopes_.data(), width_}, input_.activation == Activation::SquaredRelu,
                      hidden());

    // Each head adds to these.
    std::fill_n(hiddenGradients(), width_, 0.0F);
    learnPolicy(sample);
    learnValue(sample);
    if (weights_ == nullptr) return;
    kernels_.chain({hiddenGradients(), width_}, slopes_.data(), input_.biasGradients.data());
    blockHidden_.set(place_, {hidden(), width_});
    blockGradients_.set(place_, {hiddenGradients(), width_});
    for (const std::int32_t input : inputs) inputContributions_.add(input, place_);
  }

  void learnPolicy(std::int32_t sample) {
    const std::int32_t first = samples_.moves.starts[sample];
    const auto moves = std::span(samples_.policyRows).subspan(first, samples_.moves[sample].size());
    if (moves.empty()) return;
    const float* shares = &samples_.shares[first];
    std::array<float, kMaxLegalActions> logits;
    std::array<float, kMaxLegalActions + 3> priors;
    kernels_.dotRows(policy_.rows.choose(moves), hidden(), logits.data());
    for (std::size_t i = 0; i < moves.size(); ++i) {
      priors[i] = logits[i] += policy_.layer.biases[moves[i]];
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
    policyLoss_.total += loss;
    totals_.policyEntropy += entropy;
    if (weights_ == nullptr) return;

    const float weight = policyLoss_.weight / sampleCount_;
    std::array<std::int32_t, kMaxLegalActions> rows;
    std::size_t kept = 0;
    for (std::size_t i = 0; i < moves.size(); ++i) {
      const float gradient = policyThinning_(allShares * priors[i] - shares[i]);
      rows[kept] = moves[i];
      logits[kept] = weight * gradient;
      kept += gradient != 0 ? 1 : 0;
    }
    backward(policy_, {rows.data(), kept}, logits.data());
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

  void learnValue(std::int32_t sample) {
    // tanh(v) = 2 sigmoid(2v) - 1.
    const float logit = 2 * forward(value_);
    const float target = (samples_.values[sample] + 1) / 2;
    const float odds = std::exp(-std::abs(logit));
    valueLoss_.total += std::max(logit, 0.0F) + std::log(1 + odds) - target * logit;
    if (weights_ == nullptr) return;

    const float winChance = (logit > 0 ? 1 : odds) / (1 + odds);
    if (const float gradient = valueThinning_(winChance - target); gradient != 0)
      backward(value_, 2 * gradient * valueLoss_.weight / sampleCount_);
  }

  float forward(ScalarHead& head) {
    const TrainedLayer& layer = head.hidden.layer;
    kernels_.dotRows(head.hidden.rows.choose(head.allUnits), hidden(), head.units.data());
    float output = head.out.biases[0];
    for (std::size_t unit = 0; unit < head.units.size(); ++unit) {
      head.units[unit] = std::max(head.units[unit] + layer.biases[unit], 0.0F);
      output += head.units[unit] * head.out.rows[unit];
    }
    return output;
  }

  void backward(ScalarHead& head, float outputGradient) {
    head.out.biasGradients[0] += outputGradient;
    std::size_t active = 0;
    for (std::size_t unit = 0; unit < head.units.size(); ++unit) {
      head.out.rowGradients[unit] += outputGradient * head.units[unit];
      head.activeUnits[active] = static_cast<std::int32_t>(unit);
      head.activeGradients[active] = outputGradient * head.out.rows[unit];
      active += head.units[unit] > 0 ? 1 : 0;
    }
    backward(head.hidden, {head.activeUnits.data(), active}, head.activeGradients.data());
  }

  /// `gradients` has one number for each of these `outputs` of the head.
  void backward(Head& head, std::span<const std::int32_t> outputs, const float* gradients) {
    kernels_.addRows(head.rows.choose(outputs), gradients, hiddenGradients());
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      head.layer.biasGradients[outputs[i]] += gradients[i];
      head.contributions.add(outputs[i], place_, gradients[i]);
    }
  }

  const FloatKernels& kernels_ = availableFloatKernels().front();
  const std::vector<TrainedLayer>& layers_;
  const TrainedLayer& input_ = layers_[0];
  const ListedSamples& samples_;
  const LossWeights* weights_;
  bool half_;
  float sampleCount_ = static_cast<float>(samples_.size());
  std::size_t width_ = input_.outputs;
  std::int32_t block_ = std::clamp(static_cast<int>(kBlockFloats / width_), 16, 256);
  /// The current sample's place in its block.
  std::int32_t place_ = 0;
  Validation totals_;
  Thinning policyThinning_{half_ ? kLeastGradient : 0};
  Thinning valueThinning_{half_ ? kLeastGradient : 0};

  // For the current sample: the hidden units, their gradients, and the activation's slopes.
  AlignedArray<float> hidden_{width_};
  AlignedArray<float> hiddenGradients_{width_};
  AlignedArray<float> slopes_{width_};
  // The first two, for each sample of the block.
  RowTable blockHidden_ = RowTable(kernels_, block_, width_, half_);
  RowTable blockGradients_ = RowTable(kernels_, block_, width_, half_);

  RowTable inputRows_ = tableOf(input_);
  Contributions inputContributions_ = Contributions(input_.inputs, block_);

  std::map<std::string, Head> heads_;
  Head& policy_ = head(kPolicyLayer);
  Term policyLoss_ = term(kPolicyLoss);
  ScalarHead value_ = scalarHead(kValueLayer);
  Term valueLoss_ = term(kValueLoss);
};

/// The policy's and its classes' weights or biases as one layer's, so that a move takes one row.
class JoinedClasses {
 public:
  JoinedClasses(std::span<const float> common, std::span<const float> byClass)
      : size_(common.size() + byClass.size()), numbers_(size_), gradients_(size_) {
    joinClasses(common, byClass, numbers_.data());
  }

  std::span<const float> numbers() { return {numbers_.data(), size_}; }
  std::span<float> gradients() { return {gradients_.data(), size_}; }

  void addGradientsTo(std::span<float> common, std::span<float> byClass) {
    const auto add = [](std::span<float> sums, const float* terms) {
      for (float& sum : sums) sum += *terms++;
    };
    add(byClass, gradients_.data() + common.size());
    for (std::size_t first = 0; first < size_; first += common.size())
      add(common, gradients_.data() + first);
  }

 private:
  std::size_t size_;
  AlignedArray<float> numbers_;
  AlignedArray<float> gradients_;
};

}  // namespace

Validation backpropagate(const std::vector<TrainedLayer>& layers, const ListedSamples& samples,
                         const LossWeights* weights, bool half) {
  const TrainedLayer* byClass = findLayer(layers, kClassLayer);
  if (byClass == nullptr) return Backpropagation(layers, samples, weights, half).run();

  const TrainedLayer& common = layers[1];
  JoinedClasses rows(common.rows, byClass->rows);
  JoinedClasses biases(common.biases, byClass->biases);
  std::vector<TrainedLayer> joined = layers;
  joined[1] = {common, rows.numbers(), biases.numbers(), rows.gradients(), biases.gradients()};
  joined[1].outputs += byClass->outputs;
  Validation measured = Backpropagation(joined, samples, weights, half).run();
  if (weights != nullptr) {
    rows.addGradientsTo(common.rowGradients, byClass->rowGradients);
    biases.addGradientsTo(common.biasGradients, byClass->biasGradients);
  }
  return measured;
}

}  // namespace btz
