#include "nn/onnx/graph.h"

#include <onnx/onnx_pb.h>

namespace btz {
namespace {

// The newest that every supported ONNX library writes.
constexpr int kIrVersion = 8;
constexpr int kOpset = 17;

void describe(onnx::ValueInfoProto& info, const std::string& name, const Shape& shape,
              const std::string& doc) {
  info.set_name(name);
  info.set_doc_string(doc);
  auto& type = *info.mutable_type()->mutable_tensor_type();
  type.set_elem_type(onnx::TensorProto::FLOAT);
  type.mutable_shape()->add_dim()->set_dim_param("batch");
  for (const std::int64_t extent : shape) {
    auto& dimension = *type.mutable_shape()->add_dim();
    if (extent != OnnxGraph::kAnyExtent) dimension.set_dim_value(extent);
  }
}

void assign(onnx::AttributeProto& attribute, std::int64_t number) {
  attribute.set_type(onnx::AttributeProto::INT);
  attribute.set_i(number);
}

void assign(onnx::AttributeProto& attribute, float number) {
  attribute.set_type(onnx::AttributeProto::FLOAT);
  attribute.set_f(number);
}

void assign(onnx::AttributeProto& attribute, const Shape& numbers) {
  attribute.set_type(onnx::AttributeProto::INTS);
  for (const std::int64_t number : numbers) attribute.add_ints(number);
}

}  // namespace

struct OnnxGraph::Proto {
  onnx::ModelProto model;
  onnx::GraphProto& graph = *model.mutable_graph();
};

OnnxGraph::OnnxGraph(const Tensors& weights)
    : weights_(weights), proto_(std::make_unique<Proto>()) {
  proto_->model.set_ir_version(kIrVersion);
  proto_->model.add_opset_import()->set_version(kOpset);
  proto_->model.set_producer_name("btzero");
  proto_->graph.set_name("btzero");
}

OnnxGraph::~OnnxGraph() = default;

OnnxGraph::Name OnnxGraph::freshName(const std::string& stem) {
  return stem + '_' + std::to_string(names_++);
}

OnnxGraph::Name OnnxGraph::input(const Name& name, const Shape& shape, const std::string& doc) {
  describe(*proto_->graph.add_input(), name, shape, doc);
  return name;
}

void OnnxGraph::output(const Name& name, const Name& value, const Shape& shape,
                       const std::string& doc) {
  apply("Identity", {value});
  proto_->graph.mutable_node()->rbegin()->set_output(0, name);
  describe(*proto_->graph.add_output(), name, shape, doc);
}

void OnnxGraph::setDoc(const std::string& doc) { proto_->model.set_doc_string(doc); }

void OnnxGraph::addMetadata(const std::string& key, const std::string& text) {
  auto& entry = *proto_->model.add_metadata_props();
  entry.set_key(key);
  entry.set_value(text);
}

OnnxGraph::Name OnnxGraph::addFloats(const Name& name, const Tensor& tensor) {
  auto& stored = *proto_->graph.add_initializer();
  stored.set_name(name);
  stored.set_data_type(onnx::TensorProto::FLOAT);
  for (const std::int64_t extent : tensor.shape) stored.add_dims(extent);
  stored.set_raw_data(tensor.values.data(), tensor.values.size() * sizeof(float));
  return name;
}

OnnxGraph::Name OnnxGraph::constant(const Tensor& tensor) {
  return addFloats(freshName("floats"), tensor);
}

OnnxGraph::Name OnnxGraph::weight(const std::string& name) {
  return addFloats(name, weights_.at(name));
}

OnnxGraph::Name OnnxGraph::integers(const Shape& numbers) {
  auto& stored = *proto_->graph.add_initializer();
  stored.set_name(freshName("integers"));
  stored.set_data_type(onnx::TensorProto::INT64);
  stored.add_dims(std::ssize(numbers));
  for (const std::int64_t number : numbers) stored.add_int64_data(number);
  return stored.name();
}

OnnxGraph::Name OnnxGraph::apply(const std::string& operation, const std::vector<Name>& inputs,
                                 const Attributes& attributes) {
  auto& node = *proto_->graph.add_node();
  node.set_op_type(operation);
  for (const Name& name : inputs) node.add_input(name);
  node.add_output(freshName(operation));
  for (const auto& [name, value] : attributes) {
    auto& attribute = *node.add_attribute();
    attribute.set_name(name);
    std::visit([&](const auto& held) { assign(attribute, held); }, value);
  }
  return node.output(0);
}

OnnxGraph::Name OnnxGraph::linear(const Name& input, const std::string& layer) {
  return apply("Gemm", {input, weight(layer + ".weight"), weight(layer + ".bias")},
               {{"transB", 1}});
}

OnnxGraph::Name OnnxGraph::convolution(const Name& input, const std::string& layer) {
  std::vector<Name> inputs{input, weight(layer + ".weight")};
  if (weights_.contains(layer + ".bias")) inputs.push_back(weight(layer + ".bias"));
  const std::int64_t side = weights_.at(layer + ".weight").shape.back();
  return apply("Conv", inputs, {{"kernel_shape", Shape(2, side)}, {"pads", Shape(4, side / 2)}});
}

OnnxGraph::Name OnnxGraph::batchNorm(const Name& input, const std::string& layer) {
  // ONNX's default epsilon, 1e-5, is LibTorch's too.
  return apply("BatchNormalization",
               {input, weight(layer + ".weight"), weight(layer + ".bias"),
                weight(layer + ".running_mean"), weight(layer + ".running_var")});
}

std::string OnnxGraph::serialised() const { return proto_->model.SerializeAsString(); }

}  // namespace btz
