btzero_library(train
  SOURCES batch.cpp budget.cpp checkpoint.cpp config/derived.cpp config/memory.cpp
          config/schema.cpp config/settings.cpp config/yaml_documents.cpp
          event_file.cpp gate.cpp initial_net.cpp
          lesson.cpp metrics.cpp replay_buffer.cpp run_directory.cpp sample_export.cpp
          snapshots.cpp stored_run.cpp trainer.cpp
          workers/bulletin.cpp workers/herald.cpp workers/inbox.cpp workers/remote_player.cpp
  USES btz_arena btz_nn btz_selfplay spdlog::spdlog
  PRIVATELY_USES btz_io_npz nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp)

if(BTZERO_TORCH)
  btzero_library(train_torch
    SOURCES torch/optimiser.cpp torch/torch_learner.cpp
    USES btz_nn_torch btz_train
    PRIVATELY_USES ${TORCH_LIBRARIES})
endif()
