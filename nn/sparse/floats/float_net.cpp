#include "nn/sparse/floats/float_net.h"

#include <Eigen/Core>

#include "nn/sparse/weights.h"

namespace btz {
namespace {

using Matrix = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
using Vector = Eigen::VectorXf;

Vector through(const LayerWeights& layer, const Vector& input) {
  Vector output =
      Eigen::Map<const Matrix>(layer.weights.data(), layer.outputs, layer.inputs) * input +
      Eigen::Map<const Vector>(layer.biases.data(), layer.outputs);
  if (layer.activation != Activation::Linear) output = output.cwiseMax(0);
  if (layer.activation == Activation::SquaredRelu) output = output.cwiseAbs2();
  return output;
}

class FloatEvaluator final : public Evaluator {
 public:
  explicit FloatEvaluator(const Model& model) : game_(model.game), layers_(sparseWeights(model)) {}

  void evaluate(std::span<EvalRequest* const> batch) override {
    for (EvalRequest* request : batch) answer(*request);
  }

 private:
  void answer(EvalRequest& request) const {
    Vector planes(game_.shape().inputs());
    game_.denseInput(request.position, std::span(planes.data(), planes.size()));
    const Heads<Vector> heads = forwardThrough(layers_, planes, through);

    Eigen::Map<Eigen::ArrayXf> priors(request.priors.data(), std::ssize(request.actions));
    Features features;
    game_.features(request.position, features);
    std::array<int, kMaxLegalActions> rows;
    game_.shape().policyRows(features, request.actions, rows.data());
    for (Eigen::Index i = 0; i < priors.size(); ++i) {
      priors[i] = heads.policy[request.actions[i]];
      if (const Eigen::Index ofClass = rows[i] - heads.policy.size(); ofClass >= 0)
        priors[i] += heads.auxiliary.at(kClassLayer)[ofClass];
    }
    priors = ((priors - priors.maxCoeff()) * request.inverseTemperature).exp();
    priors /= priors.sum();
    request.value = Value(std::tanh(heads.value[0]));
  }

  Game game_;
  std::vector<LayerWeights> layers_;
};

}  // namespace

std::unique_ptr<Evaluator> floatSparseEvaluator(const Model& model) {
  return std::make_unique<FloatEvaluator>(model);
}

}  // namespace btz
