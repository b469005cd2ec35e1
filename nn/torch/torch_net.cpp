#include <bit>
#include <cstring>
#include <utility>

#include <c10/core/InferenceMode.h>
#include <c10/core/StreamGuard.h>
#include <c10/core/impl/VirtualGuardImpl.h>
#include <torch/cuda.h>

#include "base/input_error.h"
#include "base/softmax.h"
#include "core/notation.h"
#include "nn/batching_net.h"
#include "nn/torch/module.h"

namespace btz {
namespace {

/// Positions travel to the device as their `Features`, a thirtieth of their size as numbers.
class PlaneUnpacker {
 public:
  PlaneUnpacker(const GameShape& shape, torch::Device device) : shape_(shape) {
    static_assert(std::endian::native == std::endian::little);
    const torch::Tensor inputs = torch::arange(shape.inputs());
    const int squares = shape.board.squares();
    const torch::Tensor bits =
        inputs.div(squares, "floor") * 64 * shape.wordsPerPlane() + inputs % squares;
    byteOfInput_ = bits.div(8, "floor").to(device);
    maskOfInput_ = torch::pow(2, bits % 8).to(device, torch::kUInt8);
  }

  [[nodiscard]] std::int64_t bytesPerPosition() const { return 8L * shape_.featureWords(); }

  /// From [batch, bytes] to [batch, planes, ranks, files] of booleans.
  [[nodiscard]] torch::Tensor unpack(const torch::Tensor& packed) const {
    return packed.index_select(1, byteOfInput_)
        .bitwise_and_(maskOfInput_)
        .ne(0)
        .view({-1, shape_.inputPlanes, shape_.board.height, shape_.board.width});
  }

 private:
  GameShape shape_;
  torch::Tensor byteOfInput_;
  torch::Tensor maskOfInput_;
};

/// A module that is ready to play, and how it is run.
struct Inference {
  Game game;
  ModulePointer module;
  torch::Device device;
  torch::Dtype type;
  PlaneUnpacker unpacker;
  bool padsBatches;
};

/// On a GPU's default stream, a batch would wait for all that the learner has queued.
c10::Stream ownStream(torch::Device device) {
  if (device.is_cpu()) return c10::Stream(c10::Stream::DEFAULT, device);
  const c10::impl::VirtualGuardImpl backend(device.type());
  return backend.getStreamFromGlobalPool(backend.getDevice(), /*isHighPriority=*/true);
}

class TorchEvaluator final : public Evaluator {
 public:
  explicit TorchEvaluator(const Inference& net) : net_(net), stream_(ownStream(net.device)) {}

  void evaluate(std::span<EvalRequest* const> batch) override {
    submit(batch);
    await();
  }

  void submit(std::span<EvalRequest* const> batch) override {
    // Each of our threads runs its own batches, which scales better than sharing one.
    useTorchThreads(1);
    const c10::InferenceMode noBookkeeping;
    const c10::StreamGuard onOwnStream(stream_);
    batch_ = batch;
    const torch::Tensor planes =
        net_.unpacker.unpack(packed().to(net_.device, /*non_blocking=*/true));
    const Heads<torch::Tensor> heads =
        net_.module->forward(planes.to(net_.type).contiguous(torch::MemoryFormat::ChannelsLast));
    const torch::Tensor answers =
        torch::cat({heads.value.to(torch::kFloat).tanh(), heads.policy.to(torch::kFloat)}, 1);
    answers_ =
        torch::empty(answers.sizes(), onHost(torch::kFloat)).copy_(answers, /*non_blocking=*/true);
  }

  void await() override {
    stream_.synchronize();
    const auto answerRows = answers_.accessor<float, 2>();
    for (std::int64_t row = 0; EvalRequest* request : batch_) {
      const auto answer = answerRows[row++];
      float sum = answer[0];
      for (std::size_t i = 0; i < request->actions.size(); ++i) {
        sum += request->priors[i] = answer[1 + request->actions[i]];
      }
      // A search cannot order its moves by such numbers.
      if (!std::isfinite(sum)) {
        throw InputError("the net's value or a legal move's logit is not a finite number in {}",
                         toFen(net_.game, request->position));
      }
      request->value = Value(answer[0]);
      softmax(request->priors, request->actions.size(), request->inverseTemperature);
    }
  }

 private:
  /// A GPU copies only pinned memory without making this thread wait.
  [[nodiscard]] torch::TensorOptions onHost(torch::Dtype type) const {
    return torch::TensorOptions(type).pinned_memory(net_.device.is_cuda());
  }

  [[nodiscard]] torch::Tensor packed() const {
    const std::int64_t rows =
        net_.padsBatches ? paddedBatchSize(std::ssize(batch_)) : std::ssize(batch_);
    const std::int64_t bytes = net_.unpacker.bytesPerPosition();
    torch::Tensor result = torch::zeros({rows, bytes}, onHost(torch::kUInt8));
    auto* row = result.data_ptr<std::uint8_t>();
    for (const EvalRequest* request : batch_) {
      Features words;
      net_.game.features(request->position, words);
      std::memcpy(std::exchange(row, row + bytes), words.data(), bytes);
    }
    return result;
  }

  const Inference& net_;
  c10::Stream stream_;
  std::span<EvalRequest* const> batch_;
  /// For each position, the value and then the logits.
  torch::Tensor answers_;
};

Inference prepare(const Game& game, ModulePointer module, Device device, Precision precision,
                  bool shared) {
  const torch::Dtype half = device == Device::Cuda ? torch::kHalf : torch::kBFloat16;
  Inference net{.game = game,
                .module = std::move(module),
                .device = torchDevice(device),
                .type = precision == Precision::Half ? half : torch::kFloat,
                .unpacker = {game.shape(), torchDevice(device)},
                .padsBatches = shared || device == Device::Cuda};
  net.module->prepareToPlay(net.device, net.type);
  // The evaluators' streams do not wait for this one.
  if (net.device.is_cuda()) torch::cuda::synchronize();
  return net;
}

class TorchNet final : public Net {
 public:
  explicit TorchNet(Inference net) : net_(std::move(net)) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int /*slots*/) const override {
    return std::make_unique<TorchEvaluator>(net_);
  }
  [[nodiscard]] int preferredBatchSize() const override { return net_.device.is_cpu() ? 32 : 256; }
  [[nodiscard]] bool isAsynchronous() const override { return net_.device.is_cuda(); }

 private:
  Inference net_;
};

}  // namespace

std::int64_t paddedBatchSize(std::int64_t size) {
  const auto power =
      static_cast<std::int64_t>(std::bit_ceil<std::uint64_t>(std::max<std::int64_t>(size, 8)));
  return power >= 32 && size <= power / 4 * 3 ? power / 4 * 3 : power;
}

Precision choosePrecision(Precision wish, Device device) {
  if (wish != Precision::Auto) return wish;
  bool hasHalf = device == Device::Cuda;
#ifdef __x86_64__
  // Without these instructions, and oneDNN to use them, bfloat16 is far slower than float.
  if (__builtin_cpu_supports("avx512bf16") && at::hasMKLDNN()) hasHalf = true;
#endif
  return hasHalf ? Precision::Half : Precision::Single;
}

std::shared_ptr<const Net> torchNet(const Model& model, const InferenceOptions& options) {
  useTorchThreads(1);
  return moduleNet(model.game, loadModule(model), options);
}

std::shared_ptr<const Net> moduleNet(const Game& game, ModulePointer module,
                                     const InferenceOptions& options) {
  const Device device = chooseDevice(options.device);
  const bool shared = options.batching == Batching::Shared ||
                      (options.batching == Batching::Auto && device == Device::Cuda);
  const std::shared_ptr<const Net> net = std::make_shared<TorchNet>(
      prepare(game, std::move(module), device, choosePrecision(options.precision, device), shared));
  return shared ? batchingNet(net) : net;
}

}  // namespace btz
