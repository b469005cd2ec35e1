btzero_library(core STANDALONE
  SOURCES game.cpp notation.cpp perft.cpp pgn.cpp rules/registry.cpp
  USES btz_base)
