btzero_library(engine
  SOURCES go_command.cpp options.cpp ugi_engine.cpp
  USES btz_arena)
