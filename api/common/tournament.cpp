#include "api/common/tournament.h"

#include "arena/tournament.h"
#include "base/input_error.h"

namespace btz {
namespace {

constexpr double kRatingMilliseconds = 1;
/// So that each player meets several others, and none has all its games in a mismatch.
constexpr int kMatchesEach = 8;
/// Longer matches keep more threads busy, but with fewer matches than this, the field splits into
/// groups that never meet.
constexpr int kFewestMatchesEach = 5;

int pairsOfAMatch(int players, int gamesEach, int threads) {
  const auto pairsFor = [&](int matches) { return (gamesEach + 2 * matches - 1) / (2 * matches); };
  return std::clamp(threads, pairsFor(kMatchesEach),
                    pairsFor(std::min(players - 1, kFewestMatchesEach)));
}

/// Adds the anchor if need be, and returns its name in the field.
std::string joinAnchor(const std::optional<std::string>& anchor, std::vector<Participant>& field) {
  const auto found = std::ranges::find_if(field, [&](const Participant& participant) {
    const PlayerSpec spec(participant.name);
    if (!anchor) return spec.source == "baseline";
    return participant.name == *anchor || spec.label == *anchor ||
           areOneFile(participant.name, *anchor);
  });
  return found != field.end() ? found->name
                              : field.emplace_back(Participant{anchor.value_or("baseline")}).name;
}

int indexOf(const std::string& name, std::span<const Participant> field) {
  const auto found = std::ranges::find(field, name, &Participant::name);
  if (found == field.end()) throw InputError("{} was deleted by its trainer", name);
  return static_cast<int>(found - field.begin());
}

}  // namespace

Tournament::Tournament(const RatingOptions& options, std::vector<Participant> field,
                       const Backend& backend, Monitor& monitor)
    : field_(std::move(field)),
      anchor_(joinAnchor(options.anchor, field_)),
      monitor_(monitor),
      runner_(runnerOf(options, field_, kRatingMilliseconds, backend, monitor)) {}

std::vector<Standing> Tournament::standings(int gamesEach) {
  const int anchor = indexOf(anchor_, field_);
  const std::vector<Entrant>& entrants = runner_.entrants();
  const auto players = static_cast<int>(entrants.size());
  const int pairs = pairsOfAMatch(players, gamesEach, runner_.threads());

  std::vector<ThinkingTime> times(players);
  std::vector<int> forfeits(players);
  const Crosstable table = [&] {
    std::vector<int> games(players);
    std::atomic<double> shareDone = 0;
    const ShownStatus shown(
        monitor_, [&] { return Status{shareDone, fmt::format("rating {} players", players)}; });
    return playTournament(players, gamesEach, [&](int first, int second) {
      const MatchResult result =
          runner_.play(entrants[first], entrants[second], runner_.nextOpenings(pairs), pairs);
      const Score& score = result.score;
      for (const auto& [side, player] : {std::pair(0, first), std::pair(1, second)}) {
        forfeits[player] += result.forfeits[side];
        times[player] += result.times[side];
        const int counted = std::min(score.games(), gamesEach - games[player]);
        games[player] += counted;
        shareDone = shareDone + 1.0 * counted / gamesEach / players;
      }
      return score;
    });
  }();
  warnOfOverruns(entrants, times);

  const std::vector<double> fitted = table.fittedLeads(anchor);
  std::vector<Standing> standings;
  for (int player = 0; const EloEstimate& rating : table.ratings(anchor)) {
    standings.push_back({entrants[player].spec, table.total(player), forfeits[player],
                         times[player], rating, fitted[player], player == anchor,
                         field_[player].snapshot});
    ++player;
  }
  return standings;
}

Score Tournament::match(const std::string& first, const std::string& second, int games) {
  const Entrant& one = runner_.entrants()[indexOf(first, field_)];
  const Entrant& other = runner_.entrants()[indexOf(second, field_)];
  const int pairs = (games + 1) / 2;
  const auto status = [&](const Score& score) {
    return Status{score.games() / (2.0 * pairs),
                  fmt::format("{} against {}", one.spec.label, other.spec.label)};
  };
  return runner_.play(one, other, runner_.nextOpenings(pairs), pairs, status).score;
}

}  // namespace btz
