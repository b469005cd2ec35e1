find_package(GTest REQUIRED)
include(GoogleTest)

add_library(btz_test_support STATIC
  fuzz/targets.cpp support/fakes.cpp support/fixtures.cpp support/plain_rules.cpp)
btzero_optimise(btz_test_support 1)
target_link_libraries(btz_test_support PUBLIC
  btz_bench btz_engine btz_experiment btz_nn_resnet btz_nn_sparse_floats btz_report btz_server
  GTest::gmock GTest::gtest)
target_compile_definitions(btz_test_support PRIVATE BTZERO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# The tests have these custom games, whatever BTZERO_GAMES says.
btzero_games(btz_example_games "${PROJECT_SOURCE_DIR}/examples/games")
btzero_games(btz_test_games "${CMAKE_CURRENT_SOURCE_DIR}/games")
set(games btz_games btz_example_games btz_test_games)

function(btzero_tests name)
  add_executable(${name} ${ARGN})
  btzero_optimise(${name} g)
  target_link_libraries(${name} PRIVATE btz_test_support ${games} GTest::gtest_main)
  set_target_properties(${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES TIMEOUT 600 LABELS ${name})
endfunction()

btzero_tests(unit_tests
  alphabeta/baseline_test.cpp alphabeta/distance_search_test.cpp alphabeta/draws_test.cpp
  alphabeta/solver_test.cpp
  api/api_test.cpp
  apps/engine/ugi_engine_test.cpp apps/report/report_test.cpp apps/web/server_test.cpp
  arena/custom_records_test.cpp arena/limits_test.cpp
  arena/match_test.cpp arena/openings_test.cpp arena/pgn_test.cpp arena/player_spec_test.cpp
  arena/ratings_test.cpp arena/record_reader_test.cpp arena/seed_statistics_test.cpp
  arena/solved_test_set_test.cpp arena/statistics_test.cpp
  base/base_test.cpp base/files_test.cpp base/fork_join_test.cpp base/subprocess_test.cpp base/text_file_test.cpp
  core/conformance_test.cpp core/custom_game_test.cpp core/fingerprint_test.cpp
  core/notation_test.cpp core/position_test.cpp core/rules_test.cpp
  fuzz/mutation_test.cpp
  mcts/draws_test.cpp mcts/graph_test.cpp mcts/parallel_search_test.cpp mcts/search_test.cpp
  nn/batching_net_test.cpp nn/float_kernels_test.cpp nn/model_test.cpp nn/sparse_test.cpp
  selfplay/inbox_test.cpp selfplay/self_play_test.cpp
  support/sanitizer_options.cpp
  train/config_test.cpp train/continuing_test.cpp train/unreadable_run_test.cpp
  train/extends_test.cpp train/gate_test.cpp train/learner_test.cpp train/replay_buffer_test.cpp
  train/resume_test.cpp train/snapshots_test.cpp train/trainer_test.cpp train/workers_test.cpp)

# A program of its own, because it replaces operator new.
btzero_tests(allocation_tests mcts/allocation_test.cpp)

add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(fuzzer PRIVATE btz_test_support ${games} -fsanitize=fuzzer)

add_executable(connect-four-sets EXCLUDE_FROM_ALL tools/connect_four_sets.cpp)
target_link_libraries(connect-four-sets PRIVATE btz_arena btz_nn ${games})

if(NOT BTZERO_TORCH)
  return()
endif()

btzero_tests(torch_tests
  nn/resnet_test.cpp nn/sparse_gradient_test.cpp nn/torch_net_test.cpp train/learning_test.cpp
  train/mirror_tie_test.cpp train/optimiser_test.cpp)
target_link_libraries(torch_tests PRIVATE btz_api_torch btz::torch)

add_executable(predict apps/cli/predict.cpp)
btzero_optimise(predict g)
target_link_libraries(predict PRIVATE btz_nn_torch ${games})
set_target_properties(predict PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(engine-predict apps/cli/engine_predict.cpp)
btzero_optimise(engine-predict g)
target_link_libraries(engine-predict PRIVATE btz_nn btz_games)
set_target_properties(engine-predict PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(btzero-examples)
target_link_libraries(btzero-examples PRIVATE btz_cli ${games})
set_target_properties(btzero-examples PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

# The jobs `extending` and `standalone` build these. This target gives the linter their flags.
add_library(extending OBJECT EXCLUDE_FROM_ALL extending/nn/torch/mlp_module.cpp standalone/bot.cpp)
set_target_properties(extending PROPERTIES UNITY_BUILD OFF)
target_link_libraries(extending PRIVATE btz_nn_torch btz::torch)

set(BTZERO_PYTHON python3 CACHE STRING "The Python that tests the programs")
add_test(NAME layers COMMAND "${BTZERO_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py")
add_test(NAME build_digest COMMAND "${CMAKE_COMMAND}" -E env "CMAKE=${CMAKE_COMMAND}"
  "${BTZERO_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/build_digest_test.py")
add_test(NAME slurm_job COMMAND "${BTZERO_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/cluster/slurm_job_test.py")
add_test(NAME engine_alone
  COMMAND "${CMAKE_COMMAND}" -E env "CMAKE=${CMAKE_COMMAND}"
          "${BTZERO_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/engine_alone_test.py"
          -G "${CMAKE_GENERATOR}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}"
          "-DCMAKE_C_COMPILER=${CMAKE_C_COMPILER}" "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}"
          "-DCMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH}")
foreach(suite analyse branch check_gpu commands custom_games eval examples experiment games header install limits
              match_files npz_file old_files onnx_file onnx_runtime outputs own_games play report run_lock
              safetensors_file solve table tensorboard_file train uci_engine workers)
  add_test(NAME cli.${suite}
    COMMAND "${BTZERO_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/apps/cli/${suite}_test.py")
  set_tests_properties(cli.${suite} PROPERTIES
    TIMEOUT 600 SKIP_RETURN_CODE 77
    ENVIRONMENT "BTZERO=$<TARGET_FILE:btzero>;BTZERO_EXAMPLES=$<TARGET_FILE:btzero-examples>;BTZERO_PREDICT=$<TARGET_FILE:predict>;BTZERO_ENGINE_PREDICT=$<TARGET_FILE:engine-predict>;CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER}")
endforeach()
# Those that depend on LibTorch's version.
set_tests_properties(cli.check_gpu cli.examples cli.install cli.old_files cli.onnx_file cli.workers
  PROPERTIES LABELS torch)
# The longest start first, so that none is left running alone.
set_tests_properties(cli.commands cli.eval cli.onnx_runtime cli.train PROPERTIES COST 60)
