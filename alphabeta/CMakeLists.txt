btzero_library(alphabeta
  SOURCES baseline.cpp
  USES btz_core)
