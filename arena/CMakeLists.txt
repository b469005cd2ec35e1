btzero_library(arena STANDALONE
  SOURCES analyst.cpp exam.cpp ladder.cpp levels.cpp match.cpp net_player.cpp openings.cpp
          outside_player.cpp plain_players.cpp player_name.cpp ratings.cpp statistics.cpp subprocess.cpp tournament.cpp
  USES btz_alphabeta btz_mcts
  PRIVATELY_USES Eigen3::Eigen)
