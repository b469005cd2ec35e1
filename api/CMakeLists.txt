btzero_library(api OPTIMISE g
  SOURCES analyse.cpp closing_match.cpp evaluate.cpp evaluation_csv.cpp exact.cpp export.cpp games.cpp ladder.cpp
          rate.cpp search.cpp self_play.cpp solve.cpp train.cpp worker.cpp
          common/json.cpp common/match_files.cpp common/match_runner.cpp common/monitor.cpp
          common/participants.cpp common/tournament.cpp common/train_progress.cpp
  HOT common/sample_export.cpp
  USES arena/analysis nn/header storage)
target_link_libraries(btz_api PUBLIC btz_shipped $<TARGET_OBJECTS:btz_shipped>)

btzero_library(api/torch OPTIMISE g
  SOURCES torch/backend.cpp
  USES api train/torch)
