#include "api/rate.h"

#include "arena/tournament.h"
#include "base/guarded.h"
#include "base/input_error.h"
#include "base/system/log.h"
#include "storage/metrics_file.h"

namespace btz {
namespace {

constexpr double kRatingMilliseconds = 1;
/// So that each player meets several others, and none has all its games in a mismatch.
constexpr int kMatchesEach = 8;
/// Longer matches keep more threads busy, but with fewer than these the field falls into groups.
constexpr int kFewestMatchesEach = 5;
constexpr int kGamesForEachPlayer = 200;

/// A player with only a bound is listed as if it stood there.
double placeOf(const Standing& standing) {
  const auto& [elo, low, high] = standing.rating;
  return elo.value_or(low.value_or(high.value_or(-kForever)));
}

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
    std::error_code noFile;
    return participant.name == *anchor || spec.label == *anchor ||
           fs::equivalent(participant.name, *anchor, noFile);
  });
  return found != field.end() ? found->name
                              : field.emplace_back(Participant{anchor.value_or("baseline")}).name;
}

int indexOf(const std::string& name, std::span<const Participant> field) {
  const auto found = std::ranges::find(field, name, &Participant::name);
  if (found == field.end()) throw InputError("{} was deleted by its trainer", name);
  return static_cast<int>(found - field.begin());
}

bool isDeleted(const Participant& participant) {
  const std::optional<Snapshot>& snapshot = participant.snapshot;
  std::error_code unreadable;
  return snapshot && !fs::exists(snapshot->run.snapshot(snapshot->generation), unreadable);
}

/// A run that is training thins its snapshots. Those that go before they are read leave `field`.
MatchRunner runnerOf(const MatchOptions& options, std::vector<Participant>& field,
                     const Backend& backend, Monitor& monitor) {
  for (;;) {
    if (field.size() < 2 || field.size() > Tournament::kMostPlayers) {
      throw InputError("a tournament takes 2 to {} players, and this has {}",
                       Tournament::kMostPlayers, field.size());
    }
    std::vector<std::string> names(field.size());
    std::ranges::transform(field, names.begin(), &Participant::name);
    try {
      return {options, names, kRatingMilliseconds, backend, monitor};
    } catch (const InputError&) {
      if (std::erase_if(field, isDeleted) == 0) throw;
    }
  }
}

}  // namespace

std::string Snapshot::name() const { return fmt::format("{}@{}", run.root.string(), generation); }

std::vector<Snapshot> snapshotsOf(const RunLayout& run) {
  const std::vector<std::uint64_t> kept = generationsIn(run.snapshots());
  std::map<std::uint64_t, double> secondsAt{{0, 0}};
  forEachMetricsLine(run, [&](const auto& /*line*/, const MetricsRow& row) {
    const auto generation = static_cast<std::uint64_t>(row.at("generation"));
    if (std::ranges::binary_search(kept, generation)) secondsAt[generation] = row.at("seconds");
  });
  std::vector<Snapshot> snapshots;
  for (const std::uint64_t generation : kept) {
    if (secondsAt.contains(generation))
      snapshots.push_back({run, generation, secondsAt[generation]});
  }
  return snapshots;
}

Tournament::Tournament(const RatingOptions& options, std::vector<Participant> field,
                       const Backend& backend, Monitor& monitor)
    : field_(std::move(field)),
      anchor_(joinAnchor(options.anchor, field_)),
      monitor_(monitor),
      runner_(runnerOf(options, field_, backend, monitor)) {}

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
  Guarded<Score> soFar;
  const ShownStatus shown(monitor_, [&] {
    return Status{soFar.get().games() / (2.0 * pairs),
                  fmt::format("{} against {}", one.spec.label, other.spec.label)};
  });
  const auto tell = [&](const Score& score) {
    soFar.set(score);
    return false;
  };
  return runner_.play(one, other, runner_.nextOpenings(pairs), pairs, tell).score;
}

Ratings rate(const RateOptions& options, const Backend& backend, Monitor& monitor) {
  std::vector<Participant> field;
  for (const std::string& text : options.players) {
    const PlayerSpec spec(text);
    const std::string& source = spec.source;
    if (std::error_code unreadable; options.snapshots && fs::is_directory(source, unreadable)) {
      for (const Snapshot& snapshot : snapshotsOf(findRun(source))) {
        std::string name = snapshot.name() + text.substr(source.size());
        if (spec.named) name += fmt::format(",name={}@{}", spec.label, snapshot.generation);
        field.push_back({.name = name, .snapshot = snapshot});
      }
    } else {
      field.push_back({.name = text});
    }
  }

  Tournament tournament(options, field, backend, monitor);
  std::vector<Standing> standings =
      tournament.standings(options.games.value_or(kGamesForEachPlayer));
  if (monitor.interrupt()) logWarning("Stopped early; the ratings are from the games so far.");
  std::ranges::stable_sort(standings, std::greater(), placeOf);
  return {.game = tournament.game().name(), .seed = options.seed, .standings = standings};
}

Json toJson(const Ratings& ratings) {
  Json json{{"anchor", nullptr},
            {"players", Json::array()},
            {"game", ratings.game},
            {"seed", ratings.seed}};
  for (const Standing& standing : ratings.standings) {
    if (standing.isAnchor) json["anchor"] = standing.spec.label;
    Json& player = json["players"].emplace_back(Json{{"name", standing.spec.label}});
    player.update(eloJson(standing.rating));
    player.update(scoreJson(standing.score.points(), standing.score.games()));
    player["draws"] = standing.score.draws;
    player["forfeits"] = standing.forfeits;
    player["ms_per_move"] = orNull(standing.time.millisecondsPerMove());
    player["limits"] = limitsJson(standing.spec);
    if (const auto& snapshot = standing.snapshot) {
      player.update({{"generation", snapshot->generation}, {"seconds", snapshot->seconds}});
    }
  }
  return json;
}

}  // namespace btz
