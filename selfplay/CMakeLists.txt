btzero_library(selfplay OPTIMISE g
  SOURCES workers/inbox.cpp workers/net_publisher.cpp workers/shard.cpp workers/trainer_status.cpp
          workers/worker.cpp
  HOT samples.cpp self_play.cpp self_play_game.cpp
  USES base/system mcts nn storage/layout
  LIBRARIES btz::zstd)
