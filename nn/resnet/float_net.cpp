#include "nn/resnet/float_net.h"

#include "base/softmax.h"
#include "nn/resnet/weights.h"

namespace btz {
namespace {

class ResNetEvaluator final : public Evaluator {
 public:
  ResNetEvaluator(const Game& game, const ResNetWeights& weights, const ConvolutionKernel& kernel)
      : game_(game), weights_(weights), kernel_(kernel) {
    const std::size_t files = shape_.board.width;
    for (std::size_t square = 0; square < cells_.size(); ++square) {
      cells_[square] = (square / files + 1) * cellsPerRank_ + square % files + 1;
    }
  }

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) {
      runTower(request->position);
      policyHead(*request);
      request->value = valueHead();
    }
  }

 private:
  using Activations = AlignedArray<float>;

  void convolve(const ConvolutionWeights& layer, const Activations& input, Activations& output,
                bool accumulates = false) const {
    kernel_.convolve({.side = layer.side,
                      .inputs = layer.inputs,
                      .outputs = layer.outputs,
                      .weights = layer.weights.data(),
                      .biases = layer.biases.data(),
                      .accumulates = accumulates,
                      .cells = cells_,
                      .cellsPerRank = cellsPerRank_},
                     input.data(), output.data());
  }

  void runTower(const Position& position) {
    game_.denseInput(position, planes_);
    const std::size_t planes = shape_.inputPlanes;
    const float* from = planes_.data();
    for (std::size_t plane = 0; plane < planes; ++plane) {
      for (const std::size_t cell : cells_) input_.data()[cell * planes + plane] = *from++;
    }
    convolve(weights_.stem, input_, trunk_);
    for (std::size_t layer = 0; layer < weights_.tower.size(); layer += 2) {
      convolve(weights_.tower[layer], trunk_, inner_);
      convolve(weights_.tower[layer + 1], inner_, trunk_, /*accumulates=*/true);
    }
  }

  /// The convolution only where there is a move.
  void policyHead(EvalRequest& request) const {
    const std::size_t channels = weights_.stem.outputs;
    const Eigen::Index width = weights_.policy.cols();
    for (std::size_t i = 0; i < request.actions.size(); ++i) {
      const int kind = request.actions[i] % shape_.actionsPerSquare;
      std::size_t cell = cells_[request.actions[i] / shape_.actionsPerSquare] - cellsPerRank_ - 1;
      float logit = weights_.policyBiases[kind];
      for (int rank = 0; rank < 3; ++rank, cell += cellsPerRank_) {
        logit += weights_.policy.row(3 * kind + rank)
                     .dot(Eigen::RowVectorXf::Map(trunk_.data() + cell * channels, width));
      }
      request.priors[i] = logit;
    }
    softmax(request.priors, request.actions.size(), request.inverseTemperature);
  }

  Value valueHead() {
    convolve(weights_.valuePlanes, trunk_, valuePlanes_);
    float* to = valueInputs_.data();
    for (std::size_t plane = 0; plane < kValueChannels; ++plane) {
      for (const std::size_t cell : cells_)
        *to++ = valuePlanes_.data()[cell * kChannelGroup + plane];
    }
    valueUnits_.noalias() = weights_.valueHidden * valueInputs_;
    const float output =
        (valueUnits_ + weights_.valueHiddenBiases).cwiseMax(0).dot(weights_.valueOut);
    return Value(portableTanh(output + weights_.valueOutBias));
  }

  const Game& game_;
  const ResNetWeights& weights_;
  ConvolutionKernel kernel_;
  GameShape shape_ = game_.shape();
  std::size_t cellsPerRank_ = shape_.board.width + 2;
  std::size_t allCells_ = cellsPerRank_ * (shape_.board.height + 2);
  /// For each square.
  std::vector<std::size_t> cells_ = std::vector<std::size_t>(shape_.board.squares());

  std::vector<float> planes_ = std::vector<float>(shape_.inputs());
  Activations input_{allCells_ * weights_.stem.inputs};
  Activations trunk_{allCells_ * weights_.stem.outputs};
  Activations inner_ = trunk_;
  Activations valuePlanes_{allCells_ * kChannelGroup};
  Eigen::VectorXf valueInputs_{weights_.valueHidden.cols()};
  Eigen::VectorXf valueUnits_;
};

class FloatResNet final : public Net {
 public:
  FloatResNet(const Model& model, const ConvolutionKernel& kernel)
      : game_(model.game), weights_(model), kernel_(kernel) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<ResNetEvaluator>(game_, weights_, kernel_);
  }
  [[nodiscard]] int preferredBatchSize() const override { return 1; }

 private:
  Game game_;
  ResNetWeights weights_;
  ConvolutionKernel kernel_;
};

}  // namespace

std::shared_ptr<const Net> floatResNet(const Model& model, const ConvolutionKernel& kernel) {
  return std::make_shared<FloatResNet>(model, kernel);
}

}  // namespace btz
