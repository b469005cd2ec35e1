btzero_library(train OPTIMISE g
  SOURCES budget.cpp diagnostics.cpp fallback.cpp game_source.cpp gate.cpp learner.cpp
          net_matches.cpp pretraining.cpp recorded_games.cpp run.cpp scheduler.cpp snapshots.cpp trainer.cpp
          config/config_source.cpp config/derived.cpp config/memory_estimate.cpp config/schema.cpp
          config/settings.cpp config/unused_keys.cpp config/yaml_documents.cpp
  HOT replay_buffer.cpp training_batch.cpp
  USES arena catalog selfplay
  LIBRARIES yaml-cpp::yaml-cpp)

btzero_library(train/torch
  SOURCES torch/loss.cpp torch/mirror_tie.cpp torch/optimiser.cpp torch/replicas.cpp
          torch/torch_learner.cpp
  USES nn/torch train
  LIBRARIES btz::torch)
