#pragma once

#include "api/common/participants.h"

namespace btz {

struct Standing {
  PlayerSpec spec;
  Score score;
  int forfeits;
  ThinkingTime time;
  EloEstimate rating;
  /// The rating's `elo`, but also where the games leave it unbounded.
  double fittedElo;
  bool isAnchor;
  std::optional<Snapshot> snapshot;
};

struct RatingOptions : MatchOptions {
  /// The player whose rating is 0; by default the first baseline. It joins a field that lacks it.
  std::optional<std::string> anchor;
};

/// A field of players, each of whose nets is read once, so a run may go on training meanwhile.
class Tournament {
 public:
  /// Leaves out any snapshot that its trainer has deleted by now. Throws InputError.
  Tournament(const RatingOptions& options, std::vector<Participant> field, const Backend& backend,
             Monitor& monitor);

  [[nodiscard]] const Game& game() const { return runner_.game(); }

  /// In the order of the field.
  std::vector<Standing> standings(int gamesEach);

  /// One more match, between two of the field by their names. It counts for no rating.
  Score match(const std::string& first, const std::string& second, int games);

 private:
  std::vector<Participant> field_;
  std::string anchor_;
  Monitor& monitor_;
  MatchRunner runner_;
};

}  // namespace btz
