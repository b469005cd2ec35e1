# Makes the target btz::torch. LibTorch's own CMake files are not used: those of PyTorch's builds stop
# without a CUDA toolkit, though we compile no kernels, and define a Protobuf that has no library.

# The suffix is for a prefix that is torch.utils.cmake_prefix_path.
find_library(BTZERO_TORCH_LIBRARY torch PATH_SUFFIXES ../../lib REQUIRED)
# In conda, PyTorch's folder has only links to the libraries, and not their headers.
file(REAL_PATH "${BTZERO_TORCH_LIBRARY}" library)
cmake_path(GET library PARENT_PATH BTZERO_TORCH_LIBRARY_DIR)
# Debian's libraries lie one folder deeper.
find_path(BTZERO_TORCH_INCLUDE_DIR torch/csrc/api/include/torch/version.h NO_DEFAULT_PATH REQUIRED
  PATHS "${BTZERO_TORCH_LIBRARY_DIR}/../include" "${BTZERO_TORCH_LIBRARY_DIR}/../../include")

# By themselves, or the fmt and the Protobuf that PyTorch's builds bring would stand in for ours.
set(headers "${PROJECT_BINARY_DIR}/libtorch")
file(MAKE_DIRECTORY "${headers}")
foreach(folder ATen c10 caffe2 pybind11 torch)
  file(CREATE_LINK "${BTZERO_TORCH_INCLUDE_DIR}/${folder}" "${headers}/${folder}" SYMBOLIC)
endforeach()

add_library(btz::torch INTERFACE IMPORTED)
target_include_directories(btz::torch INTERFACE "${headers}" "${headers}/torch/csrc/api/include")
# Nothing is called in libtorch itself, but it loads the back end for CUDA.
if(NOT APPLE)
  set(CMAKE_LINK_LIBRARY_USING_NEEDED "LINKER:--push-state,--no-as-needed" <LINK_ITEM> LINKER:--pop-state)
else()
  set(CMAKE_LINK_LIBRARY_USING_NEEDED <LINK_ITEM>)
endif()
set(CMAKE_LINK_LIBRARY_USING_NEEDED_SUPPORTED TRUE)
target_link_libraries(btz::torch INTERFACE "$<LINK_LIBRARY:NEEDED,${BTZERO_TORCH_LIBRARY}>")
foreach(library torch_cpu c10)
  target_link_libraries(btz::torch INTERFACE
    "${BTZERO_TORCH_LIBRARY_DIR}/lib${library}${CMAKE_SHARED_LIBRARY_SUFFIX}")
endforeach()

# The symbol of c10::Error's constructor, if it takes the std::string of the old ABI.
file(STRINGS "${BTZERO_TORCH_LIBRARY_DIR}/libc10${CMAKE_SHARED_LIBRARY_SUFFIX}" old_abi
  REGEX "^_ZN3c105ErrorC1ESs")
if(old_abi)
  message(FATAL_ERROR
    "This LibTorch uses the C++ ABI from before C++11, and cannot be linked with the other "
    "libraries. Use a \"cxx11 ABI\" build of LibTorch.")
endif()
