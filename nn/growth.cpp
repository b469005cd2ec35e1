#include "nn/growth.h"

#include <algorithm>

#include "base/input_error.h"
#include "nn/resnet_layers.h"
#include "nn/sparse/declaration.h"

namespace btz {
namespace {

/// Each half of the units stays in its half, since a unit's mirror image is half a layer away.
std::int64_t placeOf(std::int64_t unit, std::int64_t narrow, std::int64_t wide) {
  return unit < narrow / 2 ? unit : unit + wide / 2 - narrow / 2;
}

/// A tensor is [outputs, inputs, a kernel's extents], or a first part of that.
void copyInto(const Tensor& narrow, Tensor& wide) {
  const auto inputsOf = [](const Tensor& tensor) {
    return tensor.shape.size() > 1 ? tensor.shape[1] : 1;
  };
  const std::int64_t rowSize = std::ssize(wide.values) / wide.shape[0];
  const std::int64_t kernelSize = rowSize / inputsOf(wide);
  const float* next = narrow.values.data();
  for (std::int64_t output = 0; output < narrow.shape[0]; ++output) {
    float* row = &wide.values[placeOf(output, narrow.shape[0], wide.shape[0]) * rowSize];
    std::fill_n(row, rowSize, 0.0F);
    for (std::int64_t input = 0; input < inputsOf(narrow); ++input, next += kernelSize)
      std::copy_n(next, kernelSize,
                  row + placeOf(input, inputsOf(narrow), inputsOf(wide)) * kernelSize);
  }
}

bool fitsInto(const Shape& narrow, const Shape& wide) {
  if (narrow.size() != wide.size()) return false;
  for (std::size_t axis = 0; axis < wide.size(); ++axis) {
    if (axis < 2 ? narrow[axis] > wide[axis] : narrow[axis] != wide[axis]) return false;
  }
  return true;
}

void widen(const Model& narrow, const std::string& name, Tensor& wide) {
  const auto own = narrow.weights.find(name);
  if (own != narrow.weights.end() && own->second.shape == wide.shape) {
    wide = own->second;
  } else if (own != narrow.weights.end() && !own->second.verbatim &&
             fitsInto(own->second.shape, wide.shape)) {
    copyInto(own->second, wide);
  } else {
    throw InputError("the model's tensor \"{}\" is missing, or does not fit a wider net", name);
  }
}

/// A class's moves were in the class of its low bits; class 0 has no rows of its own.
void splitClasses(const Model& narrow, const std::string& name, Tensor& wide) {
  const std::int64_t actions = narrow.game.shape().actions();
  const std::int64_t classSize = std::ssize(wide.values) / wide.shape[0] * actions;
  const int classes = narrow.architecture.moveClasses;
  Tensor fewer{.shape = wide.shape};
  fewer.shape[0] = (classes - 1) * actions;
  fewer.values.resize((classes - 1) * classSize);
  if (classes > 1) widen(narrow, name, fewer);
  std::ranges::fill(wide.values, 0.0F);
  for (int own = 1; own <= wide.shape[0] / actions; ++own) {
    if (own % classes == 0) continue;
    std::copy_n(&fewer.values.at((own % classes - 1) * classSize), classSize,
                &wide.values[(own - 1) * classSize]);
  }
}

bool isInNewBlock(const std::string& name, const Model& narrow, const Model& wide) {
  for (int block = narrow.architecture.blocks; block < wide.architecture.blocks; ++block) {
    if (name.starts_with(blockLayerName(block, 1)) || name.starts_with(blockLayerName(block, 2)))
      return true;
  }
  return false;
}

}  // namespace

Model grown(const Model& narrow, Model wide) {
  const bool moreClasses = wide.architecture.moveClasses > narrow.architecture.moveClasses;
  for (auto& [name, tensor] : wide.weights) {
    if (moreClasses && name.starts_with(kClassLayer)) {
      splitClasses(narrow, name, tensor);
    } else if (isInNewBlock(name, narrow, wide)) {
      // The block then adds nothing to the trunk, and still gets a gradient.
      if (name.ends_with("_2.norm.weight") || name.ends_with("_2.norm.bias"))
        std::ranges::fill(tensor.values, 0.0F);
    } else {
      widen(narrow, name, tensor);
    }
  }
  return wide;
}

}  // namespace btz
