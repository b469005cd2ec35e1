btzero_library(bench OPTIMISE g
  SOURCES bench.cpp
  USES api)
