btzero_library(arena
  SOURCES match.cpp net_player.cpp openings.cpp outside_player.cpp plain_players.cpp
          statistics.cpp subprocess.cpp
  USES btz_alphabeta btz_mcts)
