btzero_library(selfplay
  SOURCES shard.cpp
  HOT samples.cpp self_play.cpp table.cpp
  USES fmt::fmt btz_io btz_mcts
  PRIVATELY_USES ${ZSTD_LIBRARY})
target_include_directories(btz_selfplay SYSTEM PRIVATE ${ZSTD_INCLUDE_DIR})
