btzero_library(arena ENGINE
  SOURCES players/engine_options.cpp players/net_player.cpp
  HOT players/plain_players.cpp
  USES btz_alphabeta btz_mcts)

btzero_library(arena_full
  SOURCES ladder.cpp match.cpp openings.cpp ratings.cpp seed_statistics.cpp statistics.cpp
          tournament.cpp
          analysis/analyser.cpp analysis/annotation.cpp analysis/player_summary.cpp
          analysis/solved_test_set.cpp
          players/external_player.cpp players/levels.cpp players/player_spec.cpp
          records/bare_lines.cpp records/book_reader.cpp records/match_record.cpp
          records/pgn.cpp records/record_moves.cpp records/record_reader.cpp
          records/record_text.cpp records/record_tokens.cpp records/record_words.cpp
          records/record_notes.cpp records/sgf_text.cpp
  HOT rating_fit.cpp
  USES btz_arena btz_alphabeta_full btz_base_full
  PRIVATELY_USES Eigen3::Eigen)
