btzero_library(solver
  SOURCES combined_solver.cpp solution.cpp
  HOT distance_search.cpp solver.cpp
  USES alphabeta)
