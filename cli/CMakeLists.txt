# A file that is added to either folder changes its time, and so gets embedded.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../configs ../models)

btzero_library(cli_engine STANDALONE
  SOURCES engine.cpp nets.cpp
  USES btz_engine btz_nn CLI11::CLI11)
target_compile_definitions(btz_cli_engine PUBLIC BTZERO_VERSION="${PROJECT_VERSION}")

add_executable(btzero-engine engine_main.cpp)
target_link_libraries(btzero-engine PRIVATE btz_cli_engine fmt::fmt-header-only)
# Without the related games' nets, so that it stays small enough to hand around.
file(GLOB models ../models/breakthrough*.safetensors)
btzero_embed(btzero-engine shippedModels ${models})
set_target_properties(btzero-engine PROPERTIES SKIP_BUILD_RPATH ON)
if(NOT APPLE)
  # Not libc too: a wholly static program can abort on its first thread.
  target_link_options(btzero-engine PRIVATE -static-libstdc++ -static-libgcc -s)
endif()

if(NOT BTZERO_TORCH)
  return()
endif()

add_executable(btzero
  analyse_games.cpp analyse_position.cpp analysis_nets.cpp play.cpp reviewed_game.cpp
  bench.cpp contest.cpp eval.cpp exact.cpp export.cpp games.cpp ladder.cpp logging.cpp main.cpp output.cpp perft.cpp
  rate.cpp report.cpp selfplay.cpp signals.cpp solve.cpp standings.cpp status_line.cpp torch_backend.cpp train.cpp
  train_display.cpp)
target_link_libraries(btzero PRIVATE btz_cli_engine btz_report btz_train_torch btz_web nlohmann_json::nlohmann_json)
file(GLOB models ../models/*.safetensors)
btzero_embed(btzero shippedModels ${models})
file(GLOB configs ../configs/*.yaml)
btzero_embed(btzero shippedConfigs ${configs})
