if(BTZERO_ENGINE_ONLY)
  return()
endif()

btzero_library(train OPTIMISE g
  SOURCES anchor.cpp budget.cpp diagnostics.cpp game_source.cpp gate.cpp learner.cpp metrics.cpp
          pretraining.cpp recorded_games.cpp run.cpp trainer.cpp
          config/derived.cpp config/memory_estimate.cpp config/schema.cpp
          config/settings.cpp config/unused_keys.cpp config/yaml_documents.cpp
          storage/book.cpp storage/checkpoint.cpp storage/config_file.cpp storage/event_file.cpp storage/metrics_file.cpp
          storage/recovery.cpp storage/run_directory.cpp storage/run_lock.cpp storage/run_start.cpp
          storage/snapshots.cpp storage/stored_run.cpp
  HOT replay_buffer.cpp training_batch.cpp storage/sample_export.cpp
  USES btz_arena_full btz_nn_full btz_selfplay
  PRIVATELY_USES btz_train_tensorboard yaml-cpp::yaml-cpp)

set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
set(protos "${CMAKE_CURRENT_SOURCE_DIR}/storage/tensorboard")
file(MAKE_DIRECTORY "${generated}")
add_custom_command(OUTPUT "${generated}/event.pb.h" "${generated}/event.pb.cc"
  COMMAND protobuf::protoc "--proto_path=${protos}" "--cpp_out=${generated}" event.proto
  DEPENDS "${protos}/event.proto" VERBATIM)
add_custom_target(generated_sources DEPENDS "${generated}/event.pb.h")
add_dependencies(generated_sources commit_header)

btzero_library(train_tensorboard
  SOURCES storage/tensorboard/records.cpp "${generated}/event.pb.cc"
  USES btz_base
  PRIVATELY_USES btz::isal protobuf::libprotobuf)
add_dependencies(btz_train_tensorboard generated_sources)
target_include_directories(btz_train_tensorboard SYSTEM PRIVATE "${generated}")

if(BTZERO_TORCH)
  btzero_library(train_torch
    SOURCES torch/mirror_tie.cpp torch/optimiser.cpp torch/torch_learner.cpp
    USES btz_nn_torch btz_train
    PRIVATELY_USES ${TORCH_LIBRARIES})
endif()
