btzero_library(apps/site OBJECT
  SOURCES browser.cpp exports.cpp
  USES apps/web nn/resnet)
if(NOT EMSCRIPTEN)
  return()
endif()

add_executable(btzero-site)
target_link_libraries(btzero-site PRIVATE btz_site btz_games ${BTZERO_CUSTOM_GAMES})
set_target_properties(btzero-site PROPERTIES
  OUTPUT_NAME btzero LINK_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/imports.js")
target_link_options(btzero-site PRIVATE
  -O1 --no-entry "--js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js"
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=worker,node -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB
  -sASSERTIONS=0 -sEXPORTED_FUNCTIONS=_btzeroOpen,_btzeroAsk
  -sEXPORTED_RUNTIME_METHODS=ccall,FS)
