btzero_library(nn ENGINE
  SOURCES family.cpp model.cpp sparse/layer.cpp sparse/weights.cpp
  HOT sparse/first_layer.cpp sparse/kernels.cpp sparse/kernels_avx2.cpp sparse/kernels_avx512.cpp
      sparse/kernels_neon.cpp sparse/kernels_wasm.cpp sparse/quantised_net.cpp sparse/quantised_weights.cpp
  USES btz_core)

btzero_library(nn_full
  SOURCES batching_net.cpp header/export.cpp header/packing.cpp inference_gap.cpp
          resnet/weights.cpp sparse/float_net.cpp widening.cpp
  HOT resnet/convolution.cpp resnet/float_net.cpp sparse/float_kernels.cpp sparse/gradient.cpp
  USES btz_nn
  PRIVATELY_USES Eigen3::Eigen)
if(TARGET btz_nn_full)
  btzero_embed(btz_nn_full headerRuntime header/runtime.inc)
endif()
# Neither learning nor a resnet need give the same bits on every processor.
set_property(SOURCE resnet/convolution.cpp sparse/float_kernels.cpp
  APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=fast)

if(BTZERO_TORCH)
  btzero_library(nn_onnx OPTIMISE g
    SOURCES onnx/export.cpp onnx/graph.cpp
    USES btz_nn
    PRIVATELY_USES ${BTZERO_ONNX} protobuf::libprotobuf)

  btzero_library(nn_torch
    SOURCES torch/mirror.cpp torch/module.cpp torch/stored_tensors.cpp torch/torch_net.cpp
            resnet/torch_module.cpp sparse/torch_module.cpp
    USES btz_nn_full btz_nn_onnx
    PRIVATELY_USES ${TORCH_LIBRARIES})
endif()
