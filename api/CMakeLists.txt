if(BTZERO_ENGINE_ONLY)
  return()
endif()

btzero_library(api OPTIMISE g
  SOURCES analyse.cpp evaluate.cpp exact.cpp export.cpp games.cpp ladder.cpp
          quick_solve.cpp rate.cpp search.cpp self_play.cpp solve.cpp train.cpp worker.cpp
          common/json.cpp common/match_files.cpp common/match_runner.cpp common/monitor.cpp
          common/train_progress.cpp
  HOT common/sample_export.cpp
  USES btz_shipped $<TARGET_OBJECTS:btz_shipped> btz_storage)

if(BTZERO_TORCH)
  btzero_library(api_torch
    SOURCES torch_backend.cpp
    USES btz_api btz_train_torch)
endif()
