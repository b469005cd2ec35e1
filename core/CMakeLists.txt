btzero_library(core
  SOURCES game.cpp notation.cpp perft.cpp rules/registry.cpp
  USES btz_base)
