btzero_library(alphabeta
  SOURCES combined_solver.cpp solution.cpp
  HOT baseline.cpp distance_search.cpp solver.cpp
  USES games)
