#include "nn/torch/stored_tensors.h"

#include <torch/utils.h>

#include "base/input_error.h"

namespace btz {
namespace {

/// As safetensors has it. By name, since an older LibTorch lacks some of the types.
std::string typeName(const torch::Tensor& tensor) {
  static const std::map<std::string_view, const char*> kNames{{"Bool", "BOOL"},
                                                              {"Byte", "U8"},
                                                              {"Char", "I8"},
                                                              {"Short", "I16"},
                                                              {"UInt16", "U16"},
                                                              {"Int", "I32"},
                                                              {"UInt32", "U32"},
                                                              {"Long", "I64"},
                                                              {"UInt64", "U64"},
                                                              {"Float8_e4m3fn", "F8_E4M3"},
                                                              {"Float8_e5m2", "F8_E5M2"},
                                                              {"Half", "F16"},
                                                              {"BFloat16", "BF16"},
                                                              {"Float", "F32"},
                                                              {"Double", "F64"},
                                                              {"ComplexFloat", "C64"},
                                                              {"ComplexDouble", "C128"}};
  const char* own = c10::toString(tensor.scalar_type());
  if (!kNames.contains(own)) throw InputError("a model file cannot hold a tensor of type {}", own);
  return kNames.at(own);
}

bool holdsFiniteFloats(const torch::Tensor& tensor) {
  return tensor.scalar_type() == torch::kFloat && tensor.isfinite().all().item<bool>();
}

}  // namespace

Tensor fromTorch(const torch::Tensor& tensor) {
  const torch::Tensor flat = tensor.detach().to(torch::kCPU).contiguous();
  const float* first = flat.data_ptr<float>();
  return {.shape = flat.sizes().vec(), .values = std::vector(first, first + flat.numel())};
}

Tensor bufferFromTorch(const torch::Tensor& tensor) {
  if (holdsFiniteFloats(tensor)) return fromTorch(tensor);
  const torch::Tensor flat = tensor.detach().to(torch::kCPU).resolve_conj().contiguous();
  const auto* first = static_cast<const char*>(flat.data_ptr());
  return {
      .shape = flat.sizes().vec(),
      .verbatim = VerbatimData{.type = typeName(flat), .bytes = {first, first + flat.nbytes()}}};
}

torch::Tensor viewOf(const std::vector<float>& values, torch::IntArrayRef shape) {
  return torch::from_blob(const_cast<float*>(values.data()), shape);
}

void copyStored(const Tensors& stored, const std::string& name, const torch::Tensor& tensor,
                bool isUsersBuffer, std::string_view holder) {
  if (!stored.contains(name)) {
    if (isUsersBuffer && (!holdsFiniteFloats(tensor) || name.ends_with("_extra_state"))) return;
    throw InputError("{} has no tensor \"{}\"", holder, name);
  }
  const Tensor& found = stored.at(name);
  const auto refuse = [&](const auto& is, const auto& needed) {
    throw InputError("{}'s tensor \"{}\" is {}, and its architecture needs {}", holder, name,
                     c10::str(is), c10::str(needed));
  };
  if (found.shape != tensor.sizes().vec()) refuse(torch::IntArrayRef(found.shape), tensor.sizes());
  if (found.type() != typeName(tensor)) refuse(found.type(), typeName(tensor));
  if (found.verbatim && !isUsersBuffer) refuse("not finite", "finite numbers");

  const torch::NoGradGuard noGradients;
  const std::string_view bytes = found.bytes();
  const torch::Tensor source = torch::empty(tensor.sizes(), tensor.scalar_type());
  std::ranges::copy(bytes, static_cast<char*>(source.data_ptr()));
  tensor.copy_(source);
}

}  // namespace btz
