btzero_library(alphabeta STANDALONE
  SOURCES baseline.cpp
  USES btz_core)
