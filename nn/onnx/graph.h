#pragma once

#include <map>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "base/io/safetensors.h"

namespace btz {

/// Builds an ONNX model one operator at a time, and keeps protobuf out of its callers' files.
class OnnxGraph {
 public:
  /// The name of a value in the graph.
  using Name = std::string;
  using Attributes = std::map<std::string, std::variant<std::int64_t, float, Shape>>;
  static constexpr std::int64_t kAnyExtent = -1;

  /// `weights` are what the layers below refer to; they must outlive the graph.
  explicit OnnxGraph(const Tensors& weights);
  ~OnnxGraph();

  /// Shapes leave out the first dimension, the batch, which may have any size. `doc` is the doc
  /// string.
  Name input(const Name& name, const Shape& shape, const std::string& doc);
  void output(const Name& name, const Name& value, const Shape& shape, const std::string& doc);
  void setDoc(const std::string& doc);
  void addMetadata(const std::string& key, const std::string& text);

  Name constant(const Tensor& tensor);
  Name integers(const Shape& numbers);
  Name apply(const std::string& operation, const std::vector<Name>& inputs,
             const Attributes& attributes = {});

  // LibTorch's layers, by the names that they were registered under.
  Name linear(const Name& input, const std::string& layer);
  /// Padded to keep the board's size.
  Name convolution(const Name& input, const std::string& layer);
  Name batchNorm(const Name& input, const std::string& layer);

  Name relu(const Name& input) { return apply("Relu", {input}); }
  Name flatten(const Name& input) { return apply("Flatten", {input}); }
  Name slice(const Name& input, const Shape& axes, const Shape& starts, const Shape& ends) {
    return apply("Slice", {input, integers(starts), integers(ends), integers(axes)});
  }

  [[nodiscard]] std::string serialised() const;

 private:
  struct Proto;

  Name weight(const std::string& name);
  Name addFloats(const Name& name, const Tensor& tensor);
  Name freshName(const std::string& stem);

  const Tensors& weights_;
  std::unique_ptr<Proto> proto_;
  int names_ = 0;
};

}  // namespace btz
