btzero_library(arena/players
  SOURCES players/engine_options.cpp players/levels.cpp players/net_player.cpp
  HOT players/plain_players.cpp
  USES alphabeta mcts)

btzero_library(arena/records
  SOURCES records/bare_lines.cpp records/pgn.cpp records/record_grammar.cpp records/record_moves.cpp
          records/record_notes.cpp records/record_reader.cpp records/record_tokens.cpp
          records/record_words.cpp records/sgf_reader.cpp
  USES base/system core)

btzero_library(arena/analysis
  SOURCES analysis/analyser.cpp analysis/annotation.cpp analysis/player_summary.cpp
  USES arena/records mcts)

btzero_library(arena
  SOURCES book_reader.cpp external_player.cpp ladder.cpp match.cpp match_record.cpp openings.cpp
          player_spec.cpp ratings.cpp seed_statistics.cpp solved_test_set.cpp statistics.cpp
          tournament.cpp
  HOT rating_fit.cpp
  USES arena/players arena/records solver
  LIBRARIES Eigen3::Eigen)
