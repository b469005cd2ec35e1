btzero_library(storage_layout ENGINE
  SOURCES run_layout.cpp
  USES btz_base)
