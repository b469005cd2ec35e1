btzero_library(base STANDALONE
  SOURCES encoding.cpp softmax.cpp text.cpp thread_team.cpp worker.cpp
  USES Threads::Threads)
