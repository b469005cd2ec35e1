btzero_library(core ENGINE
  SOURCES conformance.cpp custom/action_table.cpp custom/registration.cpp fen.cpp notation.cpp
          opening_book.cpp rules/registry.cpp
  HOT custom/custom_game.cpp game.cpp perft.cpp position.cpp
  USES btz_base)
