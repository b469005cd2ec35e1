find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(LibArchive REQUIRED)
# For btzero-engine. Where there is no static zlib, it takes the shared one.
find_library(ZLIB_LIBRARY_RELEASE NAMES libz.a z)
find_package(ZLIB REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

if(BTZERO_TORCH)
  # In this order, so that all three agree on one Protobuf.
  find_package(Torch REQUIRED)
  find_package(Protobuf CONFIG QUIET)
  if(NOT TARGET protobuf::libprotobuf)
    find_package(Protobuf REQUIRED)
  endif()
  find_package(ONNX REQUIRED)
  if(NOT TARGET ONNX::onnx_proto)
    add_library(ONNX::onnx_proto ALIAS onnx_proto)
  endif()

  if(TORCH_CXX_FLAGS MATCHES "_GLIBCXX_USE_CXX11_ABI=0")
    message(FATAL_ERROR
      "This LibTorch uses the C++ ABI from before C++11, and cannot be linked with the other "
      "libraries. Use a \"cxx11 ABI\" build of LibTorch.")
  endif()
endif()
