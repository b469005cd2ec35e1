btzero_library(mcts
  HOT graph.cpp gumbel.cpp node_pool.cpp parallel_search.cpp search.cpp search_lane.cpp
  USES core)
