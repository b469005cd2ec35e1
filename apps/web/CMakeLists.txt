btzero_library(apps/web OPTIMISE g
  SOURCES game_view.cpp pasted_games.cpp routes.cpp varied_player.cpp
  USES arena/analysis arena/players catalog)
