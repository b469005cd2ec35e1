btzero_library(core
  SOURCES conformance.cpp custom/action_table.cpp custom/counter_planes.cpp custom/registration.cpp
          fen.cpp notation.cpp opening_book.cpp rules/registry.cpp
  HOT custom/custom_game.cpp fingerprint.cpp game.cpp perft.cpp position.cpp
  USES base)
