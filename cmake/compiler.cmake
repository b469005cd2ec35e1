if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# A file that includes LibTorch takes up to 2 GB to compile. CMake and Ninja do not know of the
# memory limit of a container or a scheduler, so the program's own code is asked.
if(NOT DEFINED BTZERO_JOBS AND NOT CMAKE_CROSSCOMPILING)
  try_run(status compiled SOURCE_FROM_CONTENT jobs.cpp [[
    #include <cstdio>
    #include "base/cgroup.cpp"
    #include "base/machine.cpp"
    int main() {
      const int fitting = static_cast<int>(btz::availableMemoryBytes() / (1LL << 31));
      std::printf("%d", std::clamp(fitting, 1, btz::availableCores()));
    }]]
    CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${PROJECT_SOURCE_DIR}" NO_CACHE RUN_OUTPUT_STDOUT_VARIABLE jobs)
  set(BTZERO_JOBS "${jobs}" CACHE STRING "The most files that Ninja compiles at once")
endif()
if(BTZERO_JOBS)
  set_property(GLOBAL APPEND PROPERTY JOB_POOLS compile=${BTZERO_JOBS})
  set(CMAKE_JOB_POOL_COMPILE compile)
endif()

add_library(btz_options INTERFACE)
target_include_directories(btz_options INTERFACE "${PROJECT_SOURCE_DIR}")
target_compile_options(btz_options INTERFACE
  -Wall -Wextra -Wshadow -Wno-missing-field-initializers
  $<$<BOOL:${BTZERO_WERROR}>:-Werror>
  # No fused or reordered arithmetic, so that a search gives the same bits on every processor.
  -ffp-contract=off
  # These two change no result, and let loops with sqrt or a comparison be vectorised.
  -fno-math-errno -fno-trapping-math
  # GCC collects no garbage below this many kilobytes, which saves a tenth of its time.
  $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1000000>)

if(BTZERO_SANITIZE)
  target_compile_options(btz_options INTERFACE
    -fsanitize=${BTZERO_SANITIZE} -fno-sanitize-recover=all -g1 -UNDEBUG -D_GLIBCXX_ASSERTIONS
    # With the sanitizers, GCC gives this warning wrongly for std::regex.
    $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  target_link_options(btz_options INTERFACE -fsanitize=${BTZERO_SANITIZE})
  set(BTZERO_HOT_OPTIMISATION -O1)
else()
  set(BTZERO_HOT_OPTIMISATION $<$<CONFIG:Release>:-O3>)
endif()

if(EMSCRIPTEN)
  target_compile_options(btz_options INTERFACE -msimd128 -fwasm-exceptions)
  target_link_options(btz_options INTERFACE -msimd128 -fwasm-exceptions)
endif()

# POPCNT and SSE4.2, which every x86-64 processor has had since about 2011. Wider SIMD is picked at
# run time.
include(CheckCXXSourceCompiles)
check_cxx_source_compiles("
  #ifndef __x86_64__
  #error
  #endif
  int main() {}" BTZERO_X86_64)
if(BTZERO_X86_64)
  target_compile_options(btz_options INTERFACE -msse4.2 -mpopcnt)
endif()
