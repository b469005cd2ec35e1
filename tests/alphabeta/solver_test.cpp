#include <map>

#include "alphabeta/search_rules.h"
#include "core/notation.h"
#include "solver/proof_table.h"
#include "solver/races.h"
#include "solver/solution.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

constexpr std::size_t kSolverBytes = 32 << 20;

/// By every legal move to the very end, with no shortcut but a memory of whole positions.
class BruteForce {
 public:
  explicit BruteForce(Game game) : game_(std::move(game)) {}

  Side winner(const Position& position) {
    const ActionList legal = game_.legalActions(position);
    if (legal.empty()) return winnerOf(game_.result(position)).value_or(Side::White);
    const auto key = std::tuple(position.sets[0], position.sets[1], position.sets[2],
                                position.sets[3], position.mover);
    if (const auto known = known_.find(key); known != known_.end()) return known->second;
    const bool wins = std::ranges::any_of(legal, [&](Action action) {
      return winner(game_.after(position, action)) == position.mover;
    });
    return known_[key] = wins ? position.mover : opponent(position.mover);
  }

  Verdict verdict(const Position& position) {
    return winner(position) == position.mover ? Verdict::Win : Verdict::Loss;
  }

 private:
  Game game_;
  std::map<std::tuple<Bits128, Bits128, Bits128, Bits128, Side>, Side> known_;
};

/// From random games, with all but a few pieces of each side taken off.
std::vector<Position> thinnedPositions(const Game& game, int pieces, int games) {
  Random random(2);
  const auto thin = [&](Bits128& set, Bits128 kept) {
    while (count(set & ~kept) > pieces) set &= kept | ~bit<Bits128>(random.below(128));
  };
  std::vector<Position> positions = randomPositions(game, games);
  for (Position& position : positions) {
    // The pawn that may not move stays, and so does one that can be taken in passing.
    const Bits128 marked = position.sets[std::max(2, game.rules().sets() - 1)];
    thin(position.sets[0], marked);
    thin(position.sets[1], marked >> game.shape().board.width);
  }
  return positions;
}

/// The ranks that all pieces have still before them, which bounds the work of brute force.
int stepsLeft(const Game& game, const Position& position) {
  const BoardSize board = game.shape().board;
  int steps = 0;
  forEachSquare(position.sets[0], [&](Square at) { steps += board.rotated(at) / board.width; });
  forEachSquare(position.sets[1], [&](Square at) { steps += at / board.width; });
  return steps;
}

TEST(Solver, FindsAllWinningMovesOfTheSolvedPositions) {
  for (const Game& game : {Game("breakthrough-5x5"), Game("breakthrough-6x6")}) {
    const auto solver = Solver::create(game, {.tableBytes = kSolverBytes, .threads = 2});
    for (const SolvedPosition& solved : solvedPositions(game)) {
      EXPECT_EQ(solver->prove(solved.position, {}).verdict,
                solved.won ? Verdict::Win : Verdict::Loss);
      std::vector<std::string> moves;
      if (!solved.won) moves.emplace_back("-");
      for (const Action action :
           bestMoves(game, *solver, solved.position, {}).value_or(BestMoves()).actions) {
        moves.push_back(moveText(game, solved.position.mover, action));
      }
      EXPECT_THAT(moves, testing::UnorderedElementsAreArray(solved.winningMoves)) << solved.fen;
    }
  }
}

TEST(Solver, ConfirmsTheKnownBoardsAndPlaysThemOut) {
  for (const auto& [board, winner] :
       {std::pair("4x4", Side::Black), std::pair("5x4", Side::Black), std::pair("4x5", Side::Black),
        std::pair("5x5-1", Side::White)}) {
    const Game game(std::string("breakthrough-") + board);
    const auto solver = Solver::create(game, {.tableBytes = kSolverBytes, .threads = 3});
    EXPECT_EQ(solver->prove(game.start(), {}).verdict == Verdict::Win, winner == Side::White);
    Position position = game.start();
    for (const Action action : mainLine(game, *solver, position, {})) {
      ASSERT_THAT(game.legalActions(position), testing::Contains(action));
      position = game.after(position, action);
    }
    EXPECT_EQ(winnerOf(game.result(position)), winner) << board;
  }
}

TEST(Solver, AgreesWithBruteForceInEveryGameWhateverItsTableAndGuide) {
  for (const Game& game : builtInGames()) {
    BruteForce truth(game);
    int compared = 0;
    // One table so small that most entries are pushed out, and a guide that gives pieces away.
    const auto cramped = Solver::create(game, {.tableBytes = 1 << 14, .guide = materialNet(-1)});
    const auto parallel = Solver::create(game, {.tableBytes = 1 << 20, .threads = 2});
    for (const Position& position : thinnedPositions(game, 2, 12)) {
      if (stepsLeft(game, position) > 14) continue;
      ++compared;
      SCOPED_TRACE(game.name() + ' ' + toFen(game, position));
      ASSERT_EQ(cramped->prove(position, {}).verdict, truth.verdict(position));
      const auto [verdict, action] = parallel->prove(position, {});
      ASSERT_EQ(verdict, truth.verdict(position));
      if (verdict != Verdict::Win || !action) continue;
      ASSERT_EQ(truth.winner(game.after(position, *action)), position.mover);
    }
    EXPECT_GT(compared, 10) << game.name();
  }
}

TEST(Solver, RacesAndMirrorImagesAgreeWithBruteForce) {
  for (const BoardSize size : {BoardSize{4, 4}, BoardSize{3, 6}, BoardSize{4, 5}}) {
    const Game game(fmt::format("breakthrough-{}x{}", size.width, size.height));
    const Breakthrough<Bits64> rules(size);
    const auto races = lookAheadFor(rules);
    BruteForce truth(game);
    int beyondSurvey = 0;
    for (const Position& position : thinnedPositions(game, 3, 150)) {
      ASSERT_EQ(truth.verdict(game.mirrored(position)), truth.verdict(position));
      const Verdict verdict = races.verdict(stateIn<Breakthrough<Bits64>>(position));
      if (verdict == Verdict::Open) continue;
      ASSERT_EQ(verdict, truth.verdict(position)) << toFen(game, position);
      beyondSurvey += game.outlook(position).decided() ? 0 : 1;
    }
    EXPECT_GT(beyondSurvey, 0);
  }
}

template <std::size_t kWords>
void expectGrowthToKeepProofs() {
  // No power of two, so that the last step is an uneven one.
  ProofTable<kWords> table(40'000'000);
  const auto keyOf = [](std::uint64_t number) {
    typename ProofTable<kWords>::Key key;
    key.fill(number);
    return key;
  };
  const auto verdictOf = [](int number) { return number % 2 == 0 ? Verdict::Win : Verdict::Loss; };
  for (int number = 1; number < 1000; ++number) table.store(keyOf(number), verdictOf(number), 1);
  int steps = 0;
  for (std::uint64_t positions = 0, room = 0; room != UINT64_MAX; ++steps) {
    room = table.growFor(positions += room, {});
    for (int number = 1; number < 1000; ++number)
      ASSERT_EQ(table.find(keyOf(number)).verdict, verdictOf(number));
    ASSERT_EQ(table.find(keyOf(1000)).verdict, Verdict::Open);
  }
  EXPECT_EQ(steps, 3);
}

TEST(ProofTable, StartsSmallAndKeepsItsProofsAsItGrows) {
  expectGrowthToKeepProofs<1>();
  expectGrowthToKeepProofs<4>();
}

TEST(Solver, KeepsToItsLimitWhereEveryPawnIsTwoStepsFromTheGoal) {
  const Game game("breakthrough-11x4");
  const auto solver = Solver::create(game, {.tableBytes = 1 << 20});
  EXPECT_EQ(solver->prove(game.start(), {.positions = 100}).verdict, Verdict::Open);
  EXPECT_LT(solver->positions(), 3000U);
}

TEST(Solver, SaysUnknownAtItsLimitAndStoresNothingFalse) {
  const Game game("breakthrough-4x5");
  const auto solver = Solver::create(game, {.tableBytes = kSolverBytes, .threads = 2});
  EXPECT_EQ(solver->prove(game.start(), {.deadline = {.at = now()}}).verdict, Verdict::Open);
  int attempts = 1;
  while (solver->prove(game.start(), {.positions = 5000}).verdict == Verdict::Open) ++attempts;
  EXPECT_GT(attempts, 3);
  EXPECT_EQ(solver->prove(game.start(), {}).verdict, Verdict::Loss);
}

}  // namespace
}  // namespace btz
