#include "cli/standings.h"

#include <fmt/format.h>

#include "arena/tournament.h"
#include "base/input_error.h"
#include "cli/status_line.h"
#include "train/metrics.h"

namespace btz {
namespace {

constexpr double kRatingMilliseconds = 1;
constexpr std::size_t kMostPlayers = 200;
/// So that each player meets several others, and none has all its games in a mismatch.
constexpr int kMatchesEach = 8;

}  // namespace

std::vector<Snapshot> snapshotsOf(const RunLayout& run) {
  std::map<double, double> secondsAt{{0, 0}};
  for (MetricsRow& row : readMetrics(run.metrics())) secondsAt[row["generation"]] = row["seconds"];
  std::vector<Snapshot> snapshots;
  for (const std::uint64_t generation : generationsIn(run.snapshots())) {
    const auto known = secondsAt.find(static_cast<double>(generation));
    if (known == secondsAt.end()) continue;
    snapshots.push_back(
        {fmt::format("{}@{}", run.root.string(), generation), generation, known->second});
  }
  return snapshots;
}

std::vector<Standing> rateByTournament(const MatchArguments& arguments,
                                       std::vector<std::string> names, int gamesEach) {
  const auto sourceOf = [](const std::string& name) { return PlayerName(name).source; };
  const auto anchor =
      static_cast<int>(std::ranges::find(names, "baseline", sourceOf) - names.begin());
  if (anchor == std::ssize(names)) names.emplace_back("baseline");
  if (names.size() < 2 || names.size() > kMostPlayers) {
    throw InputError("a tournament takes 2 to {} players, and this has {}", kMostPlayers,
                     names.size());
  }
  Contest contest(arguments, names, kRatingMilliseconds);
  const std::vector<Entrant>& entrants = contest.entrants();
  const auto players = static_cast<int>(entrants.size());
  const int pairs =
      std::clamp(contest.threads(), (gamesEach + 2 * kMatchesEach - 1) / (2 * kMatchesEach),
                 (gamesEach + 1) / 2);

  std::vector<int> forfeits(players);
  const Crosstable table = [&] {
    std::vector<int> games(players);
    std::atomic<double> shareDone = 0;
    const Stopwatch watch;
    const StatusLine status([&] {
      return fmt::format("{} | rating {} players", progressBar(shareDone, watch.seconds()),
                         players);
    });
    return playTournament(players, gamesEach, [&](int first, int second) {
      const MatchResult result =
          contest.play(entrants[first], entrants[second], contest.nextOpenings(pairs), pairs);
      const Score& score = result.score;
      forfeits[first] += result.forfeits[0];
      forfeits[second] += result.forfeits[1];
      for (const int player : {first, second}) {
        const int counted = std::min(score.games(), gamesEach - games[player]);
        games[player] += counted;
        shareDone = shareDone + 1.0 * counted / gamesEach / players;
      }
      return score;
    });
  }();

  std::vector<Standing> standings;
  for (int player = 0; const EloEstimate& rating : table.ratings(anchor)) {
    standings.push_back(
        {entrants[player].name, table.total(player), forfeits[player], rating, player == anchor});
    ++player;
  }
  return standings;
}

}  // namespace btz
