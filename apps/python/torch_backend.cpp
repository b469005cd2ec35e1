#include <torch/csrc/autograd/python_variable.h>

#include "api/torch/backend.h"
#include "apps/python/backend.h"
#include "apps/python/positions.h"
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

  [[nodiscard]] bool hasUsersBuffers() const override { return true; }
  [[nodiscard]] bool convolves() const { return convolves_; }

  /// The further names that the `state_dict` has for a tensor, each with the first.
  [[nodiscard]] std::map<std::string, std::string> aliases() const {
    const nb::gil_scoped_acquire gil;
    return nb::cast<std::map<std::string, std::string>>(instance_->attr("aliases")());
  }

  /// For `Model::module`.
  [[nodiscard]] std::string signature() const {
    const nb::gil_scoped_acquire gil;
    return nb::cast<std::string>(instance_->attr("signature")());
  }

  void requireSignature(const std::string& stored) const {
    const nb::gil_scoped_acquire gil;
    instance_->attr("require_signature")(textOf(stored));
  }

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

/// Needs the GIL.
nb::object architectureOf(const SharedObject& architectureFor, const Game& game) {
  return (*architectureFor)(GameHandle{&SpelledGame::of(game)});
}

std::shared_ptr<PythonModule> newModule(const SharedObject& architectureFor, const Game& game) {
  const nb::gil_scoped_acquire gil;
  return std::make_shared<PythonModule>(architectureOf(architectureFor, game));
}

std::shared_ptr<PythonModule> moduleWith(const Model& model, const SharedObject& architectureFor) {
  useTorchThreads(1);
  std::shared_ptr<PythonModule> module;
  withTorchSeed(0, [&] { module = newModule(architectureFor, model.game); });
  const auto weights = module->weights();
  const auto aliases = module->aliases();
  for (const auto& [name, tensor] : model.weights) {
    if (weights.contains(name) || aliases.contains(name)) continue;
    throw InputError("the model has a tensor \"{}\", and this class has none", name);
  }
  module->copyWeights(model);
  if (!model.module.empty()) module->requireSignature(model.module);
  return module;
}

void complete(Model& model, const SharedObject& architectureFor) {
  const auto module = moduleWith(model, architectureFor);
  model.module = module->signature();
  for (const auto& [alias, name] : module->aliases()) model.weights[alias] = model.weights.at(name);
}

std::unique_ptr<Learner> learnerOf(LearnerSpec spec, const SharedObject& architectureFor) {
  if (spec.family.name == pythonFamily().name) {
    // Only here is the game known, which the class takes.
    spec.family.makeModule = [architectureFor, game = spec.game](const GameShape& /*shape*/,
                                                                 const Architecture& /*size*/) {
      return newModule(architectureFor, game);
    };
    const bool onGpu = chooseDevice(spec.device) == Device::Cuda;
    const nb::gil_scoped_acquire gil;
    architectureOf(architectureFor, spec.game).attr("seed_training")(spec.seed, onGpu);
  }
  return torchBackend().makeLearner(spec);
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

PythonBackend::PythonBackend(const nb::object& architectureFor, const std::string& codeDigest)
    : families_(torchFamilies().begin(), torchFamilies().end()), backend_(torchBackend()) {
  backend_.families = families_;
  if (architectureFor.is_none()) return;
  const SharedObject held = shared(architectureFor);
  Family& family = *std::ranges::find(families_, pythonFamily().name, &Family::name);
  family.whyUnusable = {};
  family.codeDigest = codeDigest;
  family.completeModel = [held](Model& model) { complete(model, held); };
  family.makeNet = [held](const Model& model, const InferenceOptions& options) {
    return netOf(model, options, held);
  };
  backend_.makeLearner = [held](const LearnerSpec& spec) { return learnerOf(spec, held); };
  backend_.exportOnnx = [held](const Model& model) { return onnxOf(model, held); };
}

nb::object callSeeded(std::uint64_t seed, const nb::callable& function) {
  nb::object result;
  {
    // The thread whose turn it is may be waiting for the GIL.
    const nb::gil_scoped_release withoutGil;
    withTorchSeed(seed, [&] {
      const nb::gil_scoped_acquire gil;
      result = function();
    });
  }
  return result;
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
