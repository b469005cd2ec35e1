btzero_library(nn
  SOURCES batching_net.cpp family.cpp inference_gap.cpp model.cpp growth.cpp
          sparse/layer.cpp sparse/weights.cpp
  HOT sparse/first_layer.cpp sparse/kernels.cpp sparse/kernels_avx2.cpp sparse/kernels_avx512.cpp
      sparse/kernels_neon.cpp sparse/kernels_wasm.cpp sparse/quantised_net.cpp sparse/quantised_weights.cpp
  USES core)

btzero_library(nn/sparse/floats
  SOURCES sparse/floats/float_net.cpp
  HOT sparse/floats/float_kernels.cpp sparse/floats/gradient.cpp
  USES nn
  LIBRARIES Eigen3::Eigen)

btzero_library(nn/resnet
  SOURCES resnet/weights.cpp
  HOT resnet/convolution.cpp resnet/float_net.cpp
  USES nn
  LIBRARIES Eigen3::Eigen)

# Neither learning nor a resnet need give the same bits on every processor.
set_property(SOURCE resnet/convolution.cpp sparse/floats/float_kernels.cpp
  APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=fast)

btzero_library(nn/header
  SOURCES header/export.cpp header/packing.cpp
  USES nn)
btzero_embed(btz_nn_header headerRuntime header/runtime.inc)

btzero_library(nn/onnx OPTIMISE g
  SOURCES onnx/doc_strings.cpp onnx/export.cpp onnx/graph.cpp
  USES nn
  LIBRARIES ${BTZERO_ONNX} protobuf::libprotobuf)

btzero_library(nn/torch
  SOURCES torch/mirror.cpp torch/module.cpp torch/resnet_module.cpp torch/sparse_module.cpp
          torch/stored_tensors.cpp torch/torch_net.cpp
  USES nn/onnx nn/resnet nn/sparse/floats
  LIBRARIES btz::torch)
