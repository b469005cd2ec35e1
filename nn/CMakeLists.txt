btzero_library(nn STANDALONE
  SOURCES batching_net.cpp disagreement.cpp model.cpp sparse/float_net.cpp sparse/weights.cpp
  HOT sparse/first_layer.cpp sparse/float_kernels.cpp sparse/kernels.cpp sparse/kernels_avx2.cpp
      sparse/kernels_avx512.cpp sparse/quantised_net.cpp sparse/quantised_weights.cpp
  USES btz_core btz_io
  PRIVATELY_USES Eigen3::Eigen)

if(BTZERO_TORCH)
  btzero_library(nn_onnx
    SOURCES onnx/export.cpp onnx/graph.cpp
    USES btz_nn fmt::fmt
    PRIVATELY_USES nlohmann_json::nlohmann_json ONNX::onnx_proto protobuf::libprotobuf)

  btzero_library(nn_torch
    SOURCES torch/listed_layers.cpp torch/module.cpp
            torch/resnet_module.cpp torch/sparse_module.cpp torch/torch_net.cpp
    USES btz_nn btz_nn_onnx
    PRIVATELY_USES ${TORCH_LIBRARIES})
endif()
