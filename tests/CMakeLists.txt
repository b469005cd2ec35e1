find_package(GTest REQUIRED)
include(GoogleTest)

add_library(btz_test_support STATIC
  fuzz/targets.cpp support/fakes.cpp support/fixtures.cpp support/plain_rules.cpp)
target_link_libraries(btz_test_support PUBLIC btz_engine btz_report GTest::gmock GTest::gtest)
target_compile_definitions(btz_test_support PRIVATE BTZERO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

function(btzero_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE btz_test_support GTest::gtest_main nlohmann_json::nlohmann_json)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)
endfunction()

btzero_tests(unit_tests
  alphabeta/baseline_test.cpp alphabeta/solver_test.cpp
  arena/exam_test.cpp arena/match_test.cpp arena/openings_test.cpp arena/player_name_test.cpp arena/ratings_test.cpp
  arena/statistics_test.cpp
  base/base_test.cpp base/encoding_test.cpp
  core/conformance_test.cpp core/notation_test.cpp core/pgn_test.cpp core/record_reader_test.cpp core/rules_test.cpp
  engine/ugi_engine_test.cpp
  fuzz/mutation_test.cpp
  io/files_test.cpp
  mcts/graph_test.cpp mcts/search_test.cpp mcts/team_search_test.cpp
  nn/batching_net_test.cpp nn/model_test.cpp nn/sparse_test.cpp
  report/report_test.cpp
  selfplay/self_play_test.cpp
  train/config_test.cpp train/gate_test.cpp train/inbox_test.cpp train/replay_buffer_test.cpp
  train/snapshots_test.cpp train/trainer_test.cpp)

# A program of its own, because it replaces operator new.
btzero_tests(allocation_tests mcts/allocation_test.cpp)

add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE btz_test_support -fsanitize=fuzzer)

if(NOT BTZERO_TORCH)
  return()
endif()

btzero_tests(torch_tests
  nn/listed_layers_test.cpp nn/torch_net_test.cpp train/learning_test.cpp train/optimiser_test.cpp)
target_link_libraries(torch_tests PRIVATE btz_train_torch ${TORCH_LIBRARIES})

add_executable(predict cli/predict.cpp)
target_link_libraries(predict PRIVATE btz_nn_torch nlohmann_json::nlohmann_json)
set_target_properties(predict PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

set(BTZERO_PYTHON python3 CACHE STRING "The Python that tests the programs")
foreach(suite analyse commands eval examples experiment games install layers npz_file old_files onnx_file
              onnx_runtime play report safetensors_file solve tensorboard_file train uci_engine
              workers)
  add_test(NAME cli.${suite}
    COMMAND "${BTZERO_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/cli/${suite}_test.py")
  set_tests_properties(cli.${suite} PROPERTIES
    TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "BTZERO=$<TARGET_FILE:btzero>;BTZERO_PREDICT=$<TARGET_FILE:predict>;CMAKE=${CMAKE_COMMAND}")
endforeach()
