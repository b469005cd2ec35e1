cmake_minimum_required(VERSION 3.25)
project(btzero VERSION 0.1.0 LANGUAGES C CXX)

option(BTZERO_TORCH "Build what needs LibTorch, the btzero program included" ON)
option(BTZERO_TESTS "Build the tests" ON)
option(BTZERO_UNITY "Compile files in groups, which reads their heavy headers only once" ON)
option(BTZERO_WERROR "Treat warnings as errors" OFF)
set(BTZERO_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)

set(CMAKE_UNITY_BUILD ${BTZERO_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)

# A STANDALONE library is part of btzero-engine, and so may need no shared library. HOT sources are
# compiled alone, so that what the compiler inlines there does not depend on their neighbours.
function(btzero_library name)
  cmake_parse_arguments(PARSE_ARGV 1 library STANDALONE "" "SOURCES;HOT;USES;PRIVATELY_USES")
  add_library(btz_${name} STATIC ${library_SOURCES} ${library_HOT})
  set_source_files_properties(${library_HOT} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(btz_${name} PUBLIC btz_options ${library_USES} PRIVATE ${library_PRIVATELY_USES})
  if(library_STANDALONE)
    target_link_libraries(btz_${name} PRIVATE fmt::fmt-header-only)
  endif()
endfunction()

foreach(folder base core io mcts alphabeta nn selfplay arena train report engine)
  add_subdirectory(${folder})
endforeach()
# Only the tests of the whole programs reach these, and the sanitizers do not run those.
if(NOT BTZERO_SANITIZE)
  add_subdirectory(web)
  add_subdirectory(cli)
  include(cmake/install.cmake)
endif()
if(BTZERO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
