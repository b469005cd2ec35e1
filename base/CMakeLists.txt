btzero_library(base STANDALONE
  SOURCES encoding.cpp huge_pages.cpp text.cpp thread_team.cpp worker.cpp zeroed_memory.cpp
  HOT softmax.cpp
  USES Threads::Threads)
