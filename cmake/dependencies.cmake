find_package(Threads REQUIRED)
if(EMSCRIPTEN)
  # Packages are built for the host, so only their headers are of use.
  find_path(BTZERO_HEADERS fmt/format.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  # By themselves, or the host's other headers would stand in for Emscripten's.
  file(COPY "${BTZERO_HEADERS}/fmt" "${BTZERO_HEADERS}/nlohmann" DESTINATION "${PROJECT_BINARY_DIR}/include")
  include_directories(SYSTEM "${PROJECT_BINARY_DIR}/include" "${BTZERO_HEADERS}/eigen3")
  add_compile_definitions(FMT_HEADER_ONLY)
  return()
endif()

find_package(CLI11 REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
# Where there is no static zlib, btzero-engine takes the shared one.
find_library(ZLIB_LIBRARY_RELEASE NAMES libz.a z)
find_package(ZLIB REQUIRED)
# Only btzero-engine is then left to build.
if(NOT BTZERO_TORCH AND NOT BTZERO_TESTS)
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
btzero_find_library(event_core event2/event.h)
btzero_find_library(event_extra event2/http.h)
btzero_find_library(event_pthreads event2/thread.h)
btzero_find_library(isal isa-l/crc.h)
btzero_find_library(uv uv.h)
btzero_find_library(zstd zstd.h)

find_package(ICU REQUIRED COMPONENTS uc)
find_package(LibArchive REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
if(NOT TARGET yaml-cpp::yaml-cpp)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml-cpp)
endif()

find_package(Protobuf CONFIG QUIET)
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf REQUIRED)
endif()

if(BTZERO_TORCH)
  include(cmake/torch.cmake)
  find_package(ONNX REQUIRED)
  if(NOT TARGET ONNX::onnx_proto)
    add_library(ONNX::onnx_proto ALIAS onnx_proto)
  endif()
  set(BTZERO_ONNX ONNX::onnx_proto)
  # Python's onnx loads this one, which has the same messages; Protobuf aborts if it meets them twice.
  if(BTZERO_PACKAGE AND TARGET ONNX::onnx)
    set(BTZERO_ONNX ONNX::onnx)
  endif()
endif()
