btzero_library(engine STANDALONE
  SOURCES go_command.cpp options.cpp ugi_engine.cpp
  USES btz_arena)
