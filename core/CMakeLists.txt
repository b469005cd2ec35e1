btzero_library(core STANDALONE
  SOURCES game.cpp notation.cpp perft.cpp pgn.cpp record_reader.cpp record_text.cpp
          rules/registry.cpp
  USES btz_base)
