#include "train/torch/optimiser.h"

#include <ATen/record_function.h>
#include <torch/optim/adamw.h>
#include <torch/optim/sgd.h>
#include <torch/utils.h>

#include "tests/support/fixtures.h"

namespace btz {
namespace {

std::unique_ptr<Optimiser> optimiserOf(const torch::Tensor& weight, const LearnerOptions& options) {
  NamedTensors parameters;
  parameters.insert("weight", weight);
  return builtInOptimiser(parameters, options, Device::Cpu, 1);
}

/// How far our optimiser ends from LibTorch's, after the same steps on the same problem.
template <class Reference, class Options>
float distanceFrom(const Options& options, const std::vector<std::string>& settings) {
  torch::manual_seed(1);
  const torch::Tensor ours = torch::randn({12, 9}).requires_grad_();
  const torch::Tensor theirs = ours.detach().clone().requires_grad_();
  ForkJoin alone;
  const auto optimiser = optimiserOf(ours, configWith(settings).learner);
  Reference reference(std::vector{theirs}, options);
  for (int step = 1; step <= 20; ++step) {
    const torch::Tensor target = torch::randn({12, 9});
    reference.zero_grad();
    ours.mutable_grad().reset();
    for (const torch::Tensor& weight : {ours, theirs}) (weight - target).square().sum().backward();
    optimiser->update(step, options.lr(), alone);
    reference.step();
  }
  return (ours - theirs).abs().max().item<float>();
}

TEST(Optimiser, AdamWAndSgdAgreeWithLibTorchs) {
  using torch::optim::AdamW, torch::optim::AdamWOptions, torch::optim::SGD,
      torch::optim::SGDOptions;
  EXPECT_LT(distanceFrom<AdamW>(
                AdamWOptions(0.02).betas({0.8, 0.99}).weight_decay(0.1),
                {"learner.optimiser=adamw", "learner.momentum=0.8", "learner.weight_decay=0.1"}),
            1e-5);
  EXPECT_LT(distanceFrom<SGD>(
                SGDOptions(0.02).momentum(0.8),
                {"learner.optimiser=sgd", "learner.momentum=0.8", "learner.weight_decay=0"}),
            1e-5);
}

TEST(Optimiser, ShampooStepsAboutAsFarAlongAFaintInputAsAlongAStrongOne) {
  torch::manual_seed(1);
  const torch::Tensor weight = torch::zeros({64, 8}).requires_grad_();
  ForkJoin alone;
  const auto optimiser = optimiserOf(
      weight, configWith({"learner.optimiser=shampoo", "learner.weight_decay=0"}).learner);
  const torch::Tensor strengths = torch::linspace(1, 5, 8);
  torch::Tensor before;
  for (int step = 1; step <= 130; ++step) {
    before = weight.detach().clone();
    weight.mutable_grad() = torch::randn({64, 8}) * strengths;
    optimiser->update(step, 0.5, alone);
  }
  const torch::Tensor sizes = (weight.detach() - before).square().mean(0).sqrt();
  EXPECT_LT((sizes.max() / sizes.min()).item<float>(), 2);
  EXPECT_NEAR(sizes.square().mean().sqrt().item<float>(), 0.5 * 0.2, 0.005);
}

TEST(Optimiser, ShampooStepsAsFarInAQuietUnitAsInALoudOneButNotInASilentOne) {
  torch::manual_seed(1);
  const torch::Tensor weight = torch::zeros({8, 32}).requires_grad_();
  ForkJoin alone;
  const auto optimiser = optimiserOf(weight, configWith({"learner.weight_decay=0"}).learner);
  const torch::Tensor strengths = torch::tensor({1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 0.3, 1e-4});
  torch::Tensor before;
  for (int step = 1; step <= 30; ++step) {
    before = weight.detach().clone();
    weight.mutable_grad() = torch::randn({8, 32}) * strengths.unsqueeze(1);
    optimiser->update(step, 0.5, alone);
  }
  const torch::Tensor sizes = (weight.detach() - before).square().mean(1).sqrt();
  EXPECT_GT((sizes[6] / sizes[0]).item<float>(), 0.9);
  EXPECT_LT((sizes[7] / sizes[0]).item<float>(), 0.01);
}

TEST(Optimiser, ShampooGoesNearlyTheSameWayInHalfPrecisionAndInEitherLayout) {
  const auto trained = [](const std::string& precision, bool byColumns) {
    torch::manual_seed(1);
    const torch::Tensor weight =
        (byColumns ? torch::zeros({8, 64}).t() : torch::zeros({64, 8})).requires_grad_();
    ForkJoin alone;
    const auto optimiser =
        optimiserOf(weight, configWith({"learner.precision=" + precision}).learner);
    for (int step = 1; step <= 30; ++step) {
      weight.mutable_grad() = torch::empty_like(weight).copy_(torch::randn({64, 8}).cumsum(1));
      optimiser->update(step, 0.5, alone);
    }
    return weight.detach();
  };
  const torch::Tensor single = trained("single", false);
  const auto gapTo = [&](const torch::Tensor& other) {
    return ((other - single).norm() / single.norm()).item<float>();
  };
  EXPECT_LT(gapTo(trained("single", true)), 1e-4);
  EXPECT_THAT(gapTo(trained("half", true)), testing::AllOf(testing::Gt(1e-4), testing::Lt(0.03)));
}

TEST(Optimiser, MuonEvensOutTheSingularValuesAndKeepsTheVectors) {
  torch::manual_seed(1);
  const torch::Tensor left = std::get<0>(at::linalg_qr(torch::randn({40, 16})));
  const torch::Tensor right = std::get<0>(at::linalg_qr(torch::randn({16, 16})));
  const torch::Tensor tall = (left * torch::linspace(0.5, 10, 16)).mm(right.t());
  for (const torch::Tensor& result : {orthogonalised(tall), orthogonalised(tall.t()).t()}) {
    const torch::Tensor inBasis = left.t().mm(result).mm(right);
    EXPECT_GT(inBasis.diag().min().item<float>(), 0.6);
    EXPECT_LT(inBasis.diag().max().item<float>(), 1.3);
    EXPECT_LT((inBasis - inBasis.diag().diag()).abs().max().item<float>(), 1e-3);
  }
  EXPECT_EQ(orthogonalised(torch::zeros({8, 8})).norm().item<float>(), 0);
}

/// How often `work` reads a number out of a tensor.
int scalarsReadBy(const std::function<void()>& work) {
  static int reads = 0;
  reads = 0;
  const at::CallbackHandle counter = at::addThreadLocalCallback(at::RecordFunctionCallback(
      [](const at::RecordFunction& call) -> std::unique_ptr<at::ObserverContext> {
        if (std::string_view(call.name()) == "aten::item") ++reads;
        return nullptr;
      }));
  work();
  at::removeCallback(counter);
  return reads;
}

TEST(Optimiser, AStepReadsNoNumberBackWhichWouldWaitForAGpu) {
  EXPECT_EQ(scalarsReadBy([] { torch::ones({}).item<float>(); }), 1);
  for (const std::string kind : {"shampoo", "muon"}) {
    const torch::Tensor weight = torch::zeros({16, 4, 3, 3}).requires_grad_();
    const auto optimiser = optimiserOf(weight, configWith({"learner.optimiser=" + kind}).learner);
    weight.mutable_grad() = torch::randn_like(weight);
    ForkJoin alone;
    // This step makes no new preconditioner, which does need a wait.
    EXPECT_EQ(scalarsReadBy([&] { optimiser->update(20, 0.5, alone); }), 0) << kind;
  }
}

}  // namespace
}  // namespace btz
