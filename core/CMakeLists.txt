btzero_library(core
  SOURCES conformance.cpp fen.cpp notation.cpp opening_book.cpp registry.cpp rules/action_table.cpp
          rules/counter_planes.cpp
  HOT fingerprint.cpp game.cpp rules/game_rules.cpp
  USES base)
