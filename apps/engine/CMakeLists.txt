btzero_library(apps/engine
  SOURCES go_command.cpp run_engine.cpp ugi_engine.cpp
  USES arena/players catalog nn/resnet
  PUBLIC_LIBRARIES CLI11::CLI11)
if(BTZERO_SANITIZE OR EMSCRIPTEN)
  return()
endif()

add_executable(btzero-engine main.cpp static_fmt.cpp)
btzero_optimise(btzero-engine g)
target_link_libraries(btzero-engine PRIVATE btz_engine btz_games ${BTZERO_CUSTOM_GAMES})
# Without the nets of 10x10 and the related games, so that it stays under 10 MB, to hand around.
file(GLOB models ../../models/breakthrough.safetensors ../../models/breakthrough-?x?.safetensors)
btzero_embed(btzero-engine shippedModels ${models})
set_target_properties(btzero-engine PROPERTIES UNITY_BUILD OFF)
if(APPLE)
  # There is no static libc++ here, so one that is not the system's must still be found.
  set_target_properties(btzero-engine PROPERTIES INSTALL_RPATH "@loader_path/../lib/btzero")
  target_link_options(btzero-engine PRIVATE LINKER:-dead_strip_dylibs)
else()
  set_target_properties(btzero-engine PROPERTIES SKIP_BUILD_RPATH ON)
  # Not libc too: a wholly static program can abort on its first thread.
  target_link_options(btzero-engine PRIVATE -static-libstdc++ -static-libgcc -s LINKER:--as-needed)
endif()
