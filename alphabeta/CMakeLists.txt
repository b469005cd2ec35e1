btzero_library(alphabeta STANDALONE
  SOURCES solution.cpp
  HOT baseline.cpp solver.cpp
  USES btz_core)
