// The players that a command names, where a run may stand for all its snapshots.
#pragma once

#include "api/common/match_runner.h"
#include "storage/layout/run_layout.h"

namespace btz {

inline constexpr std::size_t kMostParticipants = 200;

struct Snapshot {
  RunLayout run;
  std::uint64_t generation;
  /// How long the run had trained by then.
  double seconds;
};

struct Participant {
  /// As `PlayerSpec` takes it.
  std::string name;
  std::optional<Snapshot> snapshot = std::nullopt;
};

/// With `snapshots`, a run directory gives one for each of them, oldest first. Throws InputError.
std::vector<Participant> participantsOf(std::span<const std::string> names, bool snapshots);

/// Its entrants are in the order of `field`. A run that is training deletes snapshots, and any that
/// is gone before it is read is taken out of `field`. Throws InputError.
MatchRunner runnerOf(const MatchOptions& options, std::vector<Participant>& field,
                     double milliseconds, const Backend& backend, Monitor& monitor);

}  // namespace btz
