btzero_library(alphabeta
  HOT baseline.cpp
  USES games)
