#include "nn/torch/module.h"

#include <mutex>

#include <ATen/CPUGeneratorImpl.h>
#include <ATen/Parallel.h>
#include <torch/cuda.h>
#include <torch/utils.h>
#include <torch/version.h>

#include "base/input_error.h"
#include "base/scope_exit.h"
#include "nn/sparse/family.h"
#include "nn/sparse/floats/float_net.h"

namespace btz {

std::string torchVersion() { return TORCH_VERSION; }

Families torchFamilies() {
  static const std::array kFamilies{
      sparseFamily(makeSparseModule, floatSparseEvaluator),
      resNetFamily(),
      pythonFamily(),
  };
  return kFamilies;
}

torch::OrderedDict<std::string, torch::Tensor> PolicyValueModule::weights() const {
  auto all = named_parameters();
  for (const auto& buffer : named_buffers()) {
    // In our own modules, the one other kind is batch norm's count of batches, which nothing reads.
    if (hasUsersBuffers() || buffer.value().is_floating_point())
      all.insert(buffer.key(), buffer.value());
  }
  return all;
}

void PolicyValueModule::copyWeights(const Model& model) const {
  const auto parameters = named_parameters();
  for (const auto& weight : weights()) {
    copyStored(model.weights, weight.key(), weight.value(),
               hasUsersBuffers() && !parameters.contains(weight.key()), "the model");
  }
}

void PolicyValueModule::prepareToPlay(torch::Device device, torch::Dtype type) {
  eval();
  if (type != torch::kFloat) foldNormalisation();
  to(device, type);
  for (torch::Tensor& weight : parameters()) {
    if (weight.dim() == 4) weight.set_data(weight.contiguous(torch::MemoryFormat::ChannelsLast));
  }
}

ModulePointer makeModule(const GameShape& shape, const Architecture& architecture) {
  const Family& family = familyOf(torchFamilies(), architecture);
  family.requireUsable();
  return family.makeModule(shape, architecture);
}

ModulePointer loadModule(const Model& model) {
  ModulePointer module;
  withTorchSeed(0, [&] { module = makeModule(model.game.shape(), model.architecture); });
  module->copyWeights(model);
  return module;
}

Device chooseDevice(Device wish) {
  if (wish == Device::Cpu) return Device::Cpu;
  if (torch::cuda::is_available()) return Device::Cuda;
  if (wish == Device::Cuda) {
    throw InputError(
        "device is cuda, but there is no GPU, or this LibTorch was built without CUDA; "
        "use device: cpu or auto");
  }
  return Device::Cpu;
}

torch::Device torchDevice(Device device) {
  return device == Device::Cuda ? torch::kCUDA : torch::kCPU;
}

torch::Tensor upload(const torch::Tensor& tensor, torch::Device device) {
  return device.is_cpu() ? tensor : tensor.pin_memory().to(device, /*non_blocking=*/true);
}

void withTorchSeed(std::uint64_t seed, const std::function<void()>& job) {
  static std::recursive_mutex oneAtATime;
  const std::scoped_lock turn(oneAtATime);
  at::Generator generator = at::detail::getDefaultCPUGenerator();
  std::unique_lock lock(generator.mutex());
  const torch::Tensor before = generator.get_state();
  generator.set_current_seed(seed);
  lock.unlock();
  const ScopeExit restore([&] {
    lock.lock();
    generator.set_state(before);
  });
  job();
}

void useTorchThreads(int threads) {
  // OpenMP and MKL each keep a number for every thread, and only the setter reaches both.
  thread_local int current = 0;
  if (current == threads) return;
  // A thread's first use of LibTorch gives it the process's number, so that must come first.
  // The inline lazy_init_num_threads will not do, since the Python package has its own copy of it.
  at::get_num_threads();
  at::set_num_threads(current = threads);
}

std::string exportOnnx(const Model& model) {
  const ModulePointer module = loadModule(model);
  return toOnnx(model, [&](OnnxGraph& graph, const OnnxGraph::Name& planes) {
    return module->writeOnnx(graph, planes);
  });
}

}  // namespace btz
