btzero_library(mcts STANDALONE
  HOT gumbel.cpp search.cpp team_search.cpp graph.cpp node_pool.cpp
  USES btz_core)
