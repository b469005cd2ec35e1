btzero_library(selfplay
  SOURCES samples.cpp self_play.cpp table.cpp
  USES fmt::fmt btz_io btz_mcts)
