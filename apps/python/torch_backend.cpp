#include "api/torch_backend.h"

#include <torch/csrc/autograd/python_variable.h>

#include "apps/python/backend.h"
#include "base/input_error.h"
#include "base/text.h"
#include "nn/torch/module.h"

namespace btz {
namespace {

torch::Tensor tensorOf(nb::handle object) {
  if (!THPVariable_Check(object.ptr())) throw nb::type_error("a tensor was expected");
  return THPVariable_Unpack(object.ptr());
}

/// An instance of a user's class. It shares its tensors with Python, so the learner works on them
/// as on any others, and takes the GIL only for `forward`.
class PythonModule final : public PolicyValueModule {
 public:
  /// Needs the GIL.
  explicit PythonModule(const nb::object& architecture)
      : instance_(shared(architecture.attr("instance")())),
        convolves_(nb::cast<bool>(architecture.attr("convolves"))) {
    const auto parameters = nb::cast<nb::dict>(instance_->attr("parameters")());
    const auto buffers = nb::cast<nb::dict>(instance_->attr("buffers")());
    for (const auto [name, weight] : parameters) {
      const auto [owner, ownName] = ownerOf(nb::cast<std::string>(name));
      const torch::Tensor parameter = tensorOf(weight);
      owner->register_parameter(ownName, parameter, parameter.requires_grad());
    }
    for (const auto [name, weight] : buffers) {
      const auto [owner, ownName] = ownerOf(nb::cast<std::string>(name));
      owner->register_buffer(ownName, tensorOf(weight));
    }
  }

  Heads<torch::Tensor> forward(const torch::Tensor& planes) override {
    const torch::Tensor plain = planes.to(torch::kFloat).contiguous();
    const nb::gil_scoped_acquire gil;
    const nb::object heads =
        instance_->attr("forward")(nb::steal(THPVariable_Wrap(plain)), is_training());
    return {.policy = tensorOf(heads[0]), .value = tensorOf(heads[1])};
  }

  using PolicyValueModule::to;
  void to(torch::Device device, bool /*nonBlocking*/) override {
    const nb::gil_scoped_acquire gil;
    instance_->attr("move")(device.str());
  }

  void prepareToPlay(torch::Device device, torch::Dtype type) override {
    eval();
    const nb::gil_scoped_acquire gil;
    instance_->attr("prepare_to_play")(device.str(), type != torch::kFloat);
  }

  Heads<OnnxGraph::Name> writeOnnx(OnnxGraph& /*graph*/,
                                   const OnnxGraph::Name& /*planes*/) const override {
    throw std::logic_error("PyTorch exports a Python module");
  }

  /// `planes` is what `planesToOnnx` gives.
  [[nodiscard]] std::string onnx(const std::string& planes) const {
    const nb::gil_scoped_acquire gil;
    const auto file =
        nb::cast<nb::bytes>(instance_->attr("onnx")(nb::bytes(planes.data(), planes.size())));
    return {file.c_str(), file.size()};
  }

  [[nodiscard]] bool convolves() const { return convolves_; }

 private:
  /// LibTorch allows no dots in a name, so each part but the last becomes a module.
  std::pair<torch::nn::Module*, std::string> ownerOf(const std::string& name) {
    const std::vector<std::string> path = split(name, '.');
    torch::nn::Module* owner = this;
    for (const std::string& part : std::span(path).first(path.size() - 1)) {
      const auto children = owner->named_children();
      owner = children.contains(part)
                  ? children[part].get()
                  : owner->register_module(part, std::make_shared<torch::nn::Module>()).get();
    }
    return {owner, path.back()};
  }

  SharedObject instance_;
  bool convolves_;
};

std::shared_ptr<PythonModule> newModule(const SharedObject& architectureFor,
                                        const std::string& game) {
  const nb::gil_scoped_acquire gil;
  return std::make_shared<PythonModule>((*architectureFor)(game));
}

std::shared_ptr<PythonModule> moduleWith(const Model& model, const SharedObject& architectureFor) {
  useTorchThreads(1);
  auto module = newModule(architectureFor, model.game.name());
  const auto weights = module->weights();
  for (const auto& [name, tensor] : model.weights) {
    if (weights.contains(name)) continue;
    throw InputError("the model has a tensor \"{}\", and this class has none", name);
  }
  module->copyWeights(model);
  return module;
}

std::shared_ptr<const Net> netOf(const Model& model, InferenceOptions options,
                                 const SharedObject& architectureFor) {
  const auto module = moduleWith(model, architectureFor);
  // On a CPU, small matrix products take longer in bfloat16.
  if (options.precision == Precision::Auto && !module->convolves() &&
      chooseDevice(options.device) == Device::Cpu) {
    options.precision = Precision::Single;
  }
  return moduleNet(model.game, module, options);
}

std::string onnxOf(const Model& model, const SharedObject& architectureFor) {
  if (model.architecture.family != pythonFamily().name) return exportOnnx(model);
  return moduleWith(model, architectureFor)->onnx(planesToOnnx(model.game));
}

}  // namespace

PythonBackend::PythonBackend(const nb::object& architectureFor, const std::string& gameToTrain)
    : families_(torchFamilies().begin(), torchFamilies().end()), backend_(torchBackend()) {
  backend_.families = families_;
  if (architectureFor.is_none()) return;
  const SharedObject held = shared(architectureFor);
  Family& family = *std::ranges::find(families_, pythonFamily().name, &Family::name);
  family.whyUnusable = {};
  family.makeModule = [held, gameToTrain](const GameShape& /*shape*/,
                                          const Architecture& /*size*/) {
    return newModule(held, gameToTrain);
  };
  family.makeNet = [held](const Model& model, const InferenceOptions& options) {
    return netOf(model, options, held);
  };
  backend_.exportOnnx = [held](const Model& model) { return onnxOf(model, held); };
}

void translateTorchExceptions() {
  nb::register_exception_translator([](const std::exception_ptr& thrown, void* /*payload*/) {
    try {
      std::rethrow_exception(thrown);
    } catch (const c10::Error&) {
      torch::translate_exception_to_python(thrown);
    } catch (python_error& error) {
      error.restore();
    } catch (pybind11::error_already_set& error) {
      error.restore();
    }
  });
}

}  // namespace btz
