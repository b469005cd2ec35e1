cmake_minimum_required(VERSION 3.25)
project(btzero VERSION 0.1.0 LANGUAGES C CXX)

option(BTZERO_TORCH "Build what needs LibTorch, the btzero program included" ON)
option(BTZERO_TESTS "Build the tests" ON)
option(BTZERO_UNITY "Compile files in groups, which reads their heavy headers only once" ON)
option(BTZERO_WERROR "Treat warnings as errors" OFF)
set(BTZERO_GAMES "" CACHE PATH "A folder of games to compile in, one .cpp file each")
set(BTZERO_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

# Without LibTorch and the tests, only btzero-engine is left to build, and it needs few libraries.
set(BTZERO_ENGINE_ONLY OFF)
if(NOT BTZERO_TORCH AND NOT BTZERO_TESTS)
  set(BTZERO_ENGINE_ONLY ON)
endif()

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/library.cmake)
include(cmake/embed.cmake)
include(cmake/games.cmake)

foreach(folder base core mcts alphabeta nn selfplay arena train api
               apps/engine apps/report apps/web apps/cli)
  add_subdirectory(${folder})
endforeach()
if(NOT BTZERO_SANITIZE)
  include(cmake/install.cmake)
endif()
if(BTZERO_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
