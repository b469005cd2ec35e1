add_executable(btzero
  bench.cpp engine.cpp eval.cpp export.cpp logging.cpp main.cpp nets.cpp perft.cpp status_line.cpp
  train.cpp train_display.cpp)
target_compile_definitions(btzero PRIVATE BTZERO_VERSION="${PROJECT_VERSION}")
target_link_libraries(btzero PRIVATE btz_engine btz_train_torch CLI11::CLI11 nlohmann_json::nlohmann_json)
