set(CMAKE_UNITY_BUILD ${BTZERO_UNITY})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 24)

# Most code runs too rarely to repay the time that -O3 takes to compile. `level` is what follows -O.
function(btzero_optimise target level)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O${level}>)
endfunction()

# Makes the target of a folder of the table in docs/architecture.md: btz_nn_torch for nn/torch, and
# btz_web for apps/web. It is compiled only if a program of this build uses it, so a build need not
# find the libraries of the other folders.
#
#   SOURCES           get the level OPTIMISE, by default 1
#   HOT               are where a search or a run spends its time. Each is fully optimised, and compiled
#                     alone, so that what is inlined there does not depend on its neighbours
#   USES              the folders in its row of that table
#   LIBRARIES         those that its sources include
#   PUBLIC_LIBRARIES  those that its headers include
#   OBJECT            for code that nothing refers to, such as a program's entry points or a game
function(btzero_library folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg OBJECT OPTIMISE "SOURCES;HOT;USES;LIBRARIES;PUBLIC_LIBRARIES")
  set(targets ${folder} ${arg_USES})
  list(TRANSFORM targets REPLACE "^apps/" "")
  list(TRANSFORM targets REPLACE / _)
  list(TRANSFORM targets PREPEND btz_)
  list(POP_FRONT targets target)
  foreach(libraries arg_LIBRARIES arg_PUBLIC_LIBRARIES)
    list(TRANSFORM ${libraries} REPLACE ".+" "$<TARGET_NAME_IF_EXISTS:\\0>")
  endforeach()

  set(kind STATIC)
  if(arg_OBJECT)
    set(kind OBJECT)
  endif()
  add_library(${target} ${kind} EXCLUDE_FROM_ALL ${arg_SOURCES} ${arg_HOT})
  target_link_libraries(${target} PUBLIC btz_options ${targets} ${arg_PUBLIC_LIBRARIES} PRIVATE ${arg_LIBRARIES})
  if(NOT DEFINED arg_OPTIMISE)
    set(arg_OPTIMISE 1)
  endif()
  btzero_optimise(${target} ${arg_OPTIMISE})
  set_source_files_properties(${arg_HOT} PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${BTZERO_HOT_OPTIMISATION}")
endfunction()
