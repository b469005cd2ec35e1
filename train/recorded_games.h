// Games that others have played, as samples.
#pragma once

#include <optional>

#include "selfplay/samples.h"

namespace btz {

struct RecordedGame {
  /// From where its book ends.
  Line line;
  /// Never `Unfinished`.
  Result result;
  /// In its file, from 1.
  int number;

  /// One for each move: that move is the policy, and the result the value.
  void addSamples(const Game& game, SampleBlock& samples) const;
};

struct RecordedGames {
  Game game;
  /// At least one.
  std::vector<RecordedGame> games;
  // Those that were passed over.
  int broken = 0;
  int ofOtherGames = 0;
  int withoutResult = 0;
  /// Their results say nothing of their positions.
  int forfeited = 0;
  /// "game 7, line 80, move 3 (White): ...".
  std::string firstFault;
};

/// The games of `game` in a file of records; by default, of the one that has the most. "-" is
/// standard input. Throws InputError if there is none to use.
RecordedGames readRecordedGames(const std::string& file, const std::optional<Game>& game);

/// "980 games of breakthrough; passed over 12 that are broken (...), 8 of another board or game".
std::string describe(const RecordedGames& games);

}  // namespace btz
