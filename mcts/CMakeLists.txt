btzero_library(mcts
  SOURCES gumbel.cpp search.cpp tree.cpp
  USES btz_core)
