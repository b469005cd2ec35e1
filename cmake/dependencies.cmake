find_package(Threads REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# Where there is no static zlib, btzero-engine takes the shared one.
find_library(ZLIB_LIBRARY_RELEASE NAMES libz.a z)
find_package(ZLIB REQUIRED)
if(BTZERO_ENGINE_ONLY)
  return()
endif()

# For a library that has no CMake package on Debian. Makes the target btz::<name>.
function(btzero_find_library name header)
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  add_library(btz::${name} UNKNOWN IMPORTED)
  set_target_properties(btz::${name} PROPERTIES
    IMPORTED_LOCATION "${${name}_LIBRARY}" INTERFACE_INCLUDE_DIRECTORIES "${${name}_INCLUDE_DIR}")
endfunction()
btzero_find_library(isal isa-l/crc.h)
btzero_find_library(uv uv.h)
btzero_find_library(zstd zstd.h)

find_package(benchmark REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(LibArchive REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(httplib CONFIG QUIET)
if(TARGET httplib::httplib AND NOT HTTPLIB_IS_COMPILED)
  # Its TLS and compression are slow to compile, and of no use on the loopback address.
  set_target_properties(httplib::httplib PROPERTIES
    INTERFACE_COMPILE_DEFINITIONS "" INTERFACE_LINK_LIBRARIES Threads::Threads)
elseif(NOT TARGET httplib::httplib)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(httplib REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
  add_library(httplib::httplib ALIAS PkgConfig::httplib)
endif()

# In this order, so that LibTorch, ONNX and we agree on one Protobuf.
if(BTZERO_TORCH)
  find_package(Torch REQUIRED)
endif()
find_package(Protobuf CONFIG QUIET)
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf REQUIRED)
endif()

if(BTZERO_TORCH)
  find_package(ONNX REQUIRED)
  if(NOT TARGET ONNX::onnx_proto)
    add_library(ONNX::onnx_proto ALIAS onnx_proto)
  endif()
  set(BTZERO_ONNX ONNX::onnx_proto)
  # Python's onnx loads this one, which has the same messages; Protobuf aborts if it meets them twice.
  if(BTZERO_PACKAGE AND TARGET ONNX::onnx)
    set(BTZERO_ONNX ONNX::onnx)
  endif()

  if(TORCH_CXX_FLAGS MATCHES "_GLIBCXX_USE_CXX11_ABI=0")
    message(FATAL_ERROR
      "This LibTorch uses the C++ ABI from before C++11, and cannot be linked with the other "
      "libraries. Use a \"cxx11 ABI\" build of LibTorch.")
  endif()
endif()
