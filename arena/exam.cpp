#include "arena/exam.h"

#include <unordered_set>

#include "alphabeta/baseline.h"
#include "alphabeta/solution.h"
#include "mcts/search.h"

namespace btz {
namespace {

constexpr float kShareOfRandomMoves = 0.25F;
constexpr int kBaselineDepth = 2;
constexpr std::size_t kBaselineBytes = 1 << 12;
constexpr int kMostGamesPerQuestion = 4;

/// The undecided positions of one game.
std::vector<Position> carelessGame(const Game& game, Random& random) {
  const auto baseline = Baseline::create(game, kBaselineBytes);
  std::vector<Position> positions;
  ActionList actions;
  for (Position position = game.start(); !game.survey(position, actions).decided();) {
    positions.push_back(position);
    position = game.after(position,
                          random.uniform() < kShareOfRandomMoves
                              ? game.randomOpeningMove(position, actions, random)
                              : baseline->search(position, kBaselineDepth, UINT64_MAX, {}).action);
  }
  return positions;
}

/// Works back from the end of a game as far as the solver gets, and picks a position there.
std::optional<Exam::Question> questionFrom(const Game& game, std::uint64_t effort, Random random,
                                           const Cutoff& cutoff) {
  const std::vector<Position> positions = carelessGame(game, random);
  const auto solver =
      Solver::create(game, {.tableBytes = std::min<std::size_t>(4 * effort, 64 << 20)});
  const Solver::Limits limits{.positions = effort, .cutoff = cutoff};
  std::size_t first = positions.size();
  while (first > 0 && solver->prove(positions[first - 1], limits).verdict != Verdict::Open) --first;
  if (first == positions.size()) return std::nullopt;

  for (first += random.below(positions.size() - first); first < positions.size(); ++first) {
    ActionList actions;
    game.survey(positions[first], actions);
    if (auto winning = winningMoves(game, *solver, positions[first], limits)) {
      return Exam::Question{positions[first], {actions.begin(), actions.end()}, *winning};
    }
  }
  return std::nullopt;
}

double shareOf(double part, std::size_t whole) {
  return whole == 0 ? 0 : part / static_cast<double>(whole);
}

}  // namespace

Exam::Exam(Game game, int count, std::uint64_t effort, std::uint64_t seed, ThreadTeam& team,
           const Cutoff& cutoff)
    : game_(std::move(game)) {
  std::unordered_set<std::uint64_t> seen;
  for (int played = 0; std::ssize(questions_) < count && played < kMostGamesPerQuestion * count;) {
    std::vector<std::optional<Question>> found(count - questions_.size());
    std::atomic<std::size_t> next = 0;
    team.run([&](int /*thread*/) {
      for (std::size_t index = next++; index < found.size() && !cutoff.reached(); index = next++) {
        found[index] =
            questionFrom(game_, effort, Random(seed, Stream::Probe, played + index), cutoff);
      }
    });
    played += static_cast<int>(found.size());
    for (std::optional<Question>& question : found) {
      if (question && seen.insert(question->position.hash()).second) {
        questions_.push_back(std::move(*question));
      }
    }
  }
}

std::size_t Exam::delicate() const {
  return std::ranges::count_if(questions_, &Question::delicate);
}

Accuracy Exam::byChance() const {
  double kept = 0;
  double won = 0;
  for (const Question& question : questions_) {
    won += question.winning.empty() ? 0 : 1;
    if (!question.delicate()) continue;
    kept += shareOf(static_cast<double>(question.winning.size()), question.worthTrying.size());
  }
  return {.keepsWin = shareOf(kept, delicate()),
          .rightSign = std::max(shareOf(won, size()), 1 - shareOf(won, size()))};
}

Accuracy Exam::mark(const std::function<Answer(const Question&)>& answer) const {
  int kept = 0;
  int right = 0;
  for (const Question& question : questions_) {
    const auto [action, value] = answer(question);
    if (question.delicate() && std::ranges::count(question.winning, action) > 0) ++kept;
    if ((value > Value(0)) != question.winning.empty()) ++right;
  }
  return {.keepsWin = shareOf(kept, delicate()), .rightSign = shareOf(right, size())};
}

Accuracy Exam::withoutSearch(const Net& net) const {
  const auto evaluator = net.evaluator(1);
  return mark([&](const Question& question) {
    EvalRequest request{.position = question.position};
    for (const Action action : question.worthTrying) request.actions.push(action);
    evaluator->evaluate(std::array{&request});
    const auto priors = std::span(request.priors).first(request.actions.size());
    return Answer{request.actions[std::ranges::max_element(priors) - priors.begin()],
                  request.value};
  });
}

Accuracy Exam::withSearch(const Net& net, std::uint32_t nodes) const {
  const auto evaluator = net.evaluator(1);
  Search search(game_, {}, Search::capacityForVisits(nodes));
  return mark([&](const Question& question) {
    search.reset(question.position);
    search.begin(nodes);
    runSearches(std::array{&search}, *evaluator);
    return Answer{search.bestAction(), search.value()};
  });
}

}  // namespace btz
