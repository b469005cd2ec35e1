btzero_library(base
  SOURCES softmax.cpp text.cpp thread_team.cpp worker.cpp
  USES spdlog::spdlog Threads::Threads)
