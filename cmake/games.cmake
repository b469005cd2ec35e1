# Makes an object library of the games in a folder. Objects, since nothing refers to a game: it
# registers itself.
function(btzero_games target folder)
  # Not CONFIGURE_DEPENDS, with which Ninja always has work to do. A new file changes its folder's time.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}")
  string(REGEX REPLACE "([][*?])" "[\\1]" pattern "${folder}")
  file(GLOB files "${pattern}/*.cpp")
  # Editors leave hidden files.
  list(FILTER files EXCLUDE REGEX "/[.][^/]*$")
  if(NOT files)
    message(FATAL_ERROR "There is no game in ${folder}: each is a file whose name ends in .cpp.")
  endif()
  add_library(${target} OBJECT ${files})
  target_link_libraries(${target} PRIVATE btz_core)
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
  # The first error is the one that names the mistake.
  target_compile_options(${target} PRIVATE -Wfatal-errors ${BTZERO_HOT_OPTIMISATION})
endfunction()

# What the programs link beside btz_games.
set(BTZERO_CUSTOM_GAMES "")
if(BTZERO_GAMES)
  set(BTZERO_CUSTOM_GAMES btz_custom_games)
  btzero_games(btz_custom_games "${BTZERO_GAMES}")
endif()
