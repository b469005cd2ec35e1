if(NOT EMSCRIPTEN)
  # This only gives the linter their flags.
  add_library(btz_site OBJECT EXCLUDE_FROM_ALL browser.cpp exports.cpp)
  target_link_libraries(btz_site PRIVATE btz_catalog)
  return()
endif()

# What the page's routes need beyond the engine. browser.cpp stands in for ICU, libarchive and zlib.
set(shared
  apps/web/game_view.cpp apps/web/pasted_games.cpp apps/web/routes.cpp
  apps/web/varied_player.cpp arena/analysis/analyser.cpp arena/players/levels.cpp
  arena/records/bare_lines.cpp arena/records/pgn.cpp arena/records/record_moves.cpp
  arena/records/record_reader.cpp arena/records/record_text.cpp arena/records/record_tokens.cpp
  arena/records/record_words.cpp arena/records/sgf_text.cpp nn/resnet/weights.cpp)
set(hot nn/resnet/convolution.cpp nn/resnet/float_net.cpp)
list(TRANSFORM shared PREPEND "${PROJECT_SOURCE_DIR}/")
list(TRANSFORM hot PREPEND "${PROJECT_SOURCE_DIR}/")
btzero_library(site ENGINE
  SOURCES browser.cpp ${shared}
  HOT ${hot}
  USES btz_arena btz_catalog)

add_executable(btzero-site exports.cpp)
target_link_libraries(btzero-site PRIVATE btz_site ${BTZERO_CUSTOM_GAMES})
set_target_properties(btzero-site PROPERTIES
  OUTPUT_NAME btzero LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
target_link_options(btzero-site PRIVATE
  -O1 --no-entry "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js"
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sASSERTIONS=0 -sEXPORTED_FUNCTIONS=_btzeroOpen,_btzeroAsk
  -sEXPORTED_RUNTIME_METHODS=ccall,FS)
