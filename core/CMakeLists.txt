btzero_library(core STANDALONE
  SOURCES notation.cpp pgn.cpp record_reader.cpp record_text.cpp rules/registry.cpp
  HOT game.cpp perft.cpp
  USES btz_base)
