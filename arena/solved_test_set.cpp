#include "arena/solved_test_set.h"

#include <unordered_set>

#include "alphabeta/baseline.h"
#include "mcts/search.h"

namespace btz {
namespace {

constexpr float kShareOfRandomMoves = 0.25F;
constexpr int kBaselineDepth = 2;
constexpr std::size_t kBaselineBytes = 1 << 12;
constexpr int kMostGamesPerCase = 4;

/// The undecided positions of one game.
std::vector<Position> noisyBaselineGame(const Game& game, Random& random,
                                        const Deadline& deadline) {
  const auto baseline = Baseline::create(game, kBaselineBytes);
  std::vector<Position> positions;
  ActionList actions;
  for (Position position = game.start(); !game.survey(position, actions).decided();) {
    positions.push_back(position);
    position = game.after(
        position, random.uniform() < kShareOfRandomMoves
                      ? game.randomOpeningMove(position, actions, random)
                      : baseline->search(position, kBaselineDepth, UINT64_MAX, deadline).action);
  }
  return positions;
}

/// Works back from the end of a game as far as the solver gets, and picks a position there.
std::optional<SolvedTestSet::Case> caseFrom(const Game& game, std::uint64_t effort, Random random,
                                            const Deadline& deadline) {
  const std::vector<Position> positions = noisyBaselineGame(game, random, deadline);
  const auto solver =
      Solver::create(game, {.tableBytes = std::min<std::size_t>(4 * effort, 64 << 20)});
  const Solver::Limits limits{.positions = effort, .deadline = deadline};
  std::size_t first = positions.size();
  while (first > 0 && solver->prove(positions[first - 1], limits).verdict != Verdict::Open) --first;
  if (first == positions.size()) return std::nullopt;

  for (first += random.below(positions.size() - first); first < positions.size(); ++first) {
    ActionList actions;
    game.survey(positions[first], actions);
    if (auto best = bestMoves(game, *solver, positions[first], limits)) {
      return SolvedTestSet::Case{positions[first], {actions.begin(), actions.end()}, *best};
    }
  }
  return std::nullopt;
}

double shareOf(double part, std::size_t whole) {
  return whole == 0 ? 0 : part / static_cast<double>(whole);
}

}  // namespace

SolvedTestSet::SolvedTestSet(Game game, int count, std::uint64_t effort, std::uint64_t seed,
                             ThreadPool& pool, const Deadline& deadline)
    : game_(std::move(game)) {
  std::unordered_set<std::uint64_t> seen;
  for (int played = 0; std::ssize(cases_) < count && played < kMostGamesPerCase * count;) {
    std::vector<std::optional<Case>> found(count - cases_.size());
    std::atomic<std::size_t> next = 0;
    pool.run([&](int /*thread*/) {
      for (std::size_t index = next++; index < found.size() && !deadline.reached();
           index = next++) {
        found[index] =
            caseFrom(game_, effort, Random(seed, Stream::Probe, played + index), deadline);
      }
    });
    played += static_cast<int>(found.size());
    for (std::optional<Case>& solved : found) {
      if (solved && seen.insert(solved->position.hash()).second) {
        cases_.push_back(std::move(*solved));
      }
    }
  }
}

std::size_t SolvedTestSet::spoilableWins() const {
  return std::ranges::count_if(cases_, &Case::hasMistake);
}

std::size_t SolvedTestSet::countOf(Verdict verdict) const {
  return std::ranges::count(cases_, verdict, [](const Case& one) { return one.best.verdict; });
}

Accuracy SolvedTestSet::byChance() const {
  double kept = 0;
  for (const Case& solved : cases_) {
    if (!solved.hasMistake()) continue;
    kept += shareOf(static_cast<double>(solved.best.actions.size()), solved.worthTrying.size());
  }
  const double won =
      shareOf(static_cast<double>(countOf(Verdict::Win)), size() - countOf(Verdict::Draw));
  return {.keepsWin = shareOf(kept, spoilableWins()), .rightSign = std::max(won, 1 - won)};
}

Accuracy SolvedTestSet::accuracyOf(const std::function<Answer(const Case&)>& answer) const {
  int kept = 0;
  int right = 0;
  for (const Case& solved : cases_) {
    const auto [action, value] = answer(solved);
    if (solved.hasMistake() && std::ranges::count(solved.best.actions, action) > 0) ++kept;
    if (solved.best.verdict == (value > Value(0) ? Verdict::Win : Verdict::Loss)) ++right;
  }
  return {.keepsWin = shareOf(kept, spoilableWins()),
          .rightSign = shareOf(right, size() - countOf(Verdict::Draw))};
}

Accuracy SolvedTestSet::withoutSearch(const Net& net) const {
  const auto evaluator = net.evaluator(1);
  return accuracyOf([&](const Case& solved) {
    EvalRequest request{.position = solved.position};
    for (const Action action : solved.worthTrying) request.actions.push(action);
    evaluator->evaluate(std::array{&request});
    const auto priors = std::span(request.priors).first(request.actions.size());
    return Answer{request.actions[std::ranges::max_element(priors) - priors.begin()],
                  request.value};
  });
}

Accuracy SolvedTestSet::withSearch(const Net& net, std::uint32_t nodes) const {
  const auto evaluator = net.evaluator(1);
  Search search(game_, {}, Search::capacityForVisits(nodes));
  return accuracyOf([&](const Case& solved) {
    search.reset(solved.position);
    search.begin(nodes);
    runSearches(std::array{&search}, *evaluator);
    return Answer{search.bestAction(), search.value()};
  });
}

}  // namespace btz
