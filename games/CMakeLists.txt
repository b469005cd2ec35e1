# Objects, since nothing refers to a game: it registers itself.
btzero_library(games OBJECT
  HOT breakthrough.cpp dualthru.cpp baroj.cpp bombardment.cpp pawnographic.cpp sidewinder.cpp sortie.cpp
  USES core)
target_compile_definitions(btz_games PRIVATE BTZERO_TESTED=true)
