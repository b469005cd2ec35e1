#include "apps/report/strength.h"

#include "arena/seed_statistics.h"

namespace btz {
namespace {

constexpr int kGamesForEachSnapshot = 100;
/// So that the tournament of a report on many runs stays short.
constexpr std::size_t kMostSnapshots = 100;
/// The matches that a report leads with have this many times a snapshot's games, or fewer where
/// there are more than `kMostLongMatches`.
constexpr int kLongMatch = 4;
constexpr std::size_t kMostLongMatches = 6;
/// With more runs or groups than this, each meets only the one that is rated highest.
constexpr std::size_t kMostInRoundRobin = 4;

/// Of all but the last, the one nearest to half of the run. There must be two.
template <class Net, class XOf>
const Net& halfway(const std::vector<Net>& nets, const XOf& xOf) {
  return *std::ranges::min_element(nets.begin(), nets.end() - 1, {}, [&](const Net& net) {
    return std::abs(xOf(net) - xOf(nets.back()) / 2);
  });
}

/// A run's share of the snapshots: its last, others at even steps before it, and if there is room
/// the one halfway.
std::vector<KeptNet> thinned(const std::vector<KeptNet>& all, std::size_t runs) {
  const std::size_t most = std::max<std::size_t>(1, kMostSnapshots / runs);
  if (all.size() <= most) return all;
  const KeptNet* half =
      runs < kMostSnapshots ? &halfway(all, [](const KeptNet& net) { return net.x; }) : nullptr;
  const std::size_t stride = (all.size() + most - 1) / most;
  std::vector<KeptNet> kept;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if ((all.size() - 1 - index) % stride == 0 || &all[index] == half) kept.push_back(all[index]);
  }
  return kept;
}

/// The runs of one game.
class Comparison {
 public:
  Comparison(RatingOptions options, std::vector<RunGroup> groups, Strength& strength)
      : options_(std::move(options)), sides_(std::move(groups)), strength_(strength) {
    for (const RunGroup& group : sides_)
      runs_.insert(runs_.end(), group.runs.begin(), group.runs.end());
    if (sides_.size() > 1) return;
    sides_.clear();
    for (const ReportedRun* run : runs_) sides_.push_back({.label = run->name, .runs = {run}});
  }

  void play(const Backend& backend, Monitor& monitor) {
    const std::vector<Participant> field = enterNets();
    if (field.empty()) return;
    Tournament tournament(options_, field, backend, monitor);
    takeRatings(tournament.standings(strength_.gamesEach));
    for (const ReportedRun* run : runs_) {
      if (run->history.total("games") > 0) playLateGain(tournament, strength_.runs[run]);
    }
    playHeadToHead(tournament);
  }

 private:
  std::vector<Participant> enterNets() {
    std::vector<Participant> field;
    for (const ReportedRun* run : runs_) {
      const std::vector<KeptNet> nets = thinned(run->nets, runs_.size());
      strength_.thinned = strength_.thinned || nets.size() < run->nets.size();
      for (const KeptNet& net : nets) {
        field.push_back({.name = net.player});
        if (net.isSnapshot) field.back().snapshot = Snapshot{run->run, net.generation, 0};
        entered_.emplace(net.player, std::pair(run, net));
      }
      if (!nets.empty() && options_.anchor && areOneFile(*options_.anchor, run->run.root))
        options_.anchor = nets.back().player;
    }
    return field;
  }

  void takeRatings(const std::vector<Standing>& standings) {
    for (const Standing& standing : standings) {
      const PlayerSpec& spec = standing.spec;
      if (standing.isAnchor) strength_.anchor = spec;
      // An anchor may be one of the nets again, with settings of its own.
      const auto entry = entered_.extract(spec.source);
      if (!entry) continue;
      const auto& [run, net] = entry.mapped();
      strength_.timeControl = spec.timeControl;
      strength_.runs[run].nets.push_back({net, standing.rating, standing.fittedElo});
      if (standing.isAnchor) {
        const bool last = net.generation == run->nets.back().generation;
        strength_.anchor.emplace(spec).label =
            last ? run->name : fmt::format("{}@{}", run->name, net.generation);
      }
    }
  }

  [[nodiscard]] int gamesOfEach(std::size_t matches) const {
    const std::size_t share = kLongMatch * kMostLongMatches / std::max(matches, kMostLongMatches);
    return strength_.gamesEach * std::max(1, static_cast<int>(share));
  }

  void playLateGain(Tournament& tournament, RunStrength& run) const {
    if (run.nets.size() < 2) return;
    const KeptNet& from = halfway(run.nets, [](const RatedNet& rated) { return rated.net.x; }).net;
    const KeptNet& to = run.nets.back().net;
    run.lateGain = {from, to, tournament.match(to.player, from.player, gamesOfEach(runs_.size()))};
  }

  [[nodiscard]] const RatedNet& lastOf(const ReportedRun* run) const {
    return strength_.runs.at(run).nets.back();
  }

  [[nodiscard]] double meanRating(const RunGroup& side) const {
    double sum = 0;
    for (const ReportedRun* run : side.runs) sum += lastOf(run).fittedElo;
    return sum / static_cast<double>(side.runs.size());
  }

  void playHeadToHead(Tournament& tournament) {
    for (RunGroup& side : sides_)
      std::erase_if(side.runs,
                    [&](const ReportedRun* run) { return strength_.runs[run].nets.empty(); });
    std::erase_if(sides_, [](const RunGroup& side) { return side.runs.empty(); });
    std::ranges::stable_sort(sides_, std::greater(),
                             [&](const RunGroup& side) { return meanRating(side); });

    std::vector<std::pair<const RunGroup*, const RunGroup*>> pairings;
    std::size_t matches = 0;
    const std::size_t firsts = sides_.size() > kMostInRoundRobin ? 1 : sides_.size();
    for (std::size_t first = 0; first < firsts; ++first) {
      for (std::size_t second = first + 1; second < sides_.size(); ++second) {
        pairings.emplace_back(&sides_[first], &sides_[second]);
        matches += std::min(sides_[first].runs.size(), sides_[second].runs.size());
      }
    }
    for (const auto& [one, other] : pairings)
      strength_.headToHead.push_back(meet(tournament, *one, *other, gamesOfEach(matches)));
  }

  HeadToHead meet(Tournament& tournament, const RunGroup& one, const RunGroup& other,
                  int games) const {
    std::vector<Score> scores;
    Score all;
    while (scores.size() < std::min(one.runs.size(), other.runs.size())) {
      const std::size_t seed = scores.size();
      scores.push_back(tournament.match(lastOf(one.runs[seed]).net.player,
                                        lastOf(other.runs[seed]).net.player, games));
      all += scores.back();
    }
    std::array names{one.label, other.label};
    if (all.share() < 0.5) {
      std::swap(names[0], names[1]);
      all = all.reversed();
      for (Score& score : scores) score = score.reversed();
    }
    std::vector<Lead> leads(scores.size());
    std::ranges::transform(scores, leads.begin(), leadOf);
    return {names, all, leads.size() == 1 ? estimateElo(all) : meanLead(leads).asElo(),
            leads.size()};
  }

  RatingOptions options_;
  /// The groups; or if there is only one, its runs.
  std::vector<RunGroup> sides_;
  std::vector<const ReportedRun*> runs_;
  /// By their names as players.
  std::map<std::string, std::pair<const ReportedRun*, KeptNet>> entered_;
  Strength& strength_;
};

}  // namespace

Strength measureStrength(const RatingOptions& options, std::span<const RunGroup> groups,
                         const Backend& backend, Monitor& monitor) {
  Strength strength{.gamesEach = options.games.value_or(kGamesForEachSnapshot)};
  std::map<std::string, std::vector<RunGroup>> byGame;
  for (const RunGroup& group : groups) {
    byGame[group.runs[0]->game.name()].push_back(group);
    for (const ReportedRun* run : group.runs) strength.runs[run] = {};
  }
  if (strength.gamesEach == 0) return strength;
  for (const auto& [game, ofGame] : byGame)
    Comparison(options, ofGame, strength).play(backend, monitor);
  return strength;
}

}  // namespace btz
