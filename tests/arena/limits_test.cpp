// Every player keeps to its limits, in every game and however crowded the board is.
#include <thread>

#include "arena/players/levels.h"
#include "arena/players/players.h"
#include "base/text.h"
#include "core/notation.h"
#include "nn/sparse/weights.h"
#include "solver/combined_solver.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

constexpr std::size_t kTestTableBytes = 1 << 16;
/// Far more than any search here should reach, so that one that ignores a limit fails, not hangs.
constexpr std::uint64_t kRunaway = 1'000'000;

/// Armies that meet in the middle, `rows` deep, with a share of their pieces missing.
Position crowdedPosition(const Game& game, int rows, float missing, Random& random) {
  const BoardSize board = game.shape().board;
  Position position = game.start();
  position.sets[0] = position.sets[1] = 0;
  forEachSquare(game.spec().cells, [&](Square square) {
    const int ahead = square / board.width - board.height / 2;
    if (ahead < -rows || ahead >= rows || random.uniform() < missing) return;
    (ahead < 0 ? position.sets[0] : position.sets[1]) |= bit<Bits128>(square);
  });
  return position;
}

class EveryLimit : public testing::TestWithParam<std::string> {
 protected:
  EveryLimit() {
    Random random(1);
    std::vector<Position> positions{game_.start()};
    const std::vector<Position> played = randomPositions(game_, 2);
    for (const int rows : {2, 3}) {
      for (const float missing : {0.0F, 0.2F}) {
        positions.push_back(crowdedPosition(game_, rows, missing, random));
        positions.push_back(played[random.below(played.size())]);
      }
    }
    for (const Position& position : positions) {
      if (!game_.isOver(position)) lines_.emplace_back(position);
    }
  }

  [[nodiscard]] std::vector<std::pair<std::string, PlayerFactory>> players() const {
    const auto net = quantisedNet(randomSparseModel(game_, 32, 8, 1), availableKernels().front());
    const PlayerFactory baseline = baselinePlayer(game_, kTestTableBytes);
    const PlayerFactory searching = netPlayer(game_, net, {}, kCapacity);
    return {{"baseline", baseline},
            {"net", searching},
            {"net on two threads", netPlayer(game_, net, {}, kCapacity, 2)},
            {"rollouts", netPlayer(game_, rolloutNet(game_), {}, kCapacity)},
            {"random", randomPlayer(game_)},
            {"baseline at level 2", atLevel(game_, baseline, true, 2).player},
            {"net at level 2", atLevel(game_, searching, false, 2).player}};
  }

  /// Every player's answer in every position, each checked to be one of the moves on offer.
  void forEachAnswer(const Limits& limits, const Deadline& deadline, std::size_t searchMoves,
                     const std::function<void(const MoveResult&)>& check) const {
    for (const auto& [name, factory] : players()) {
      const auto player = factory(1);
      for (std::uint64_t seed = 0; const Line& line : lines_) {
        SCOPED_TRACE(name + " in " + toFen(game_, line.position()));
        const ActionList legal = game_.legalActions(line.position());
        const auto chosen = std::span(legal).last(std::min(searchMoves, legal.size()));
        MoveRequest request{.slot = 0, .line = &line, .variations = 2, .searchMoves = chosen};
        player->newGame(0, ++seed);
        player->think({&request, 1}, limits, deadline);
        const std::span<const Action> offered = chosen.empty() ? legal : chosen;
        EXPECT_EQ(std::ranges::count(offered, request.result.action), 1);
        check(request.result);
      }
    }
  }

  static constexpr std::size_t kCapacity = 20'000;

  Game game_{GetParam()};
  std::vector<Line> lines_;
};

TEST_P(EveryLimit, NodesHoldAmongAllMovesOrAFew) {
  for (const std::uint64_t nodes : {1, 100}) {
    for (const std::size_t searchMoves : {0, 2}) {
      forEachAnswer({.nodes = nodes}, {}, searchMoves,
                    [&](const MoveResult& result) { EXPECT_LE(result.nodes, nodes); });
    }
  }
}

TEST_P(EveryLimit, DepthOneIsLittleWork) {
  forEachAnswer({.nodes = kRunaway, .depth = 1}, {}, 0,
                [](const MoveResult& result) { EXPECT_LT(result.nodes, 50'000U); });
}

TEST_P(EveryLimit, AStopOrNoTimeIsAnsweredAtOnce) {
  const auto isQuick = [](const MoveResult& result) { EXPECT_LT(result.nodes, 2500U); };
  const std::atomic<bool> stop = true;
  forEachAnswer({.nodes = kRunaway}, {.flag = &stop}, 0, isQuick);
  forEachAnswer({.nodes = kRunaway, .seconds = 0}, {}, 0, isQuick);
}

TEST_P(EveryLimit, AStopEndsASearchThatHasNoOtherLimit) {
  for (const Line& line : lines_) {
    for (const auto& [name, factory] : players()) {
      const auto player = factory(1);
      std::atomic<bool> stop = false;
      std::thread stopper([&] {
        sleepFor(0.001);
        stop = true;
      });
      MoveRequest request{.slot = 0, .line = &line};
      player->think({&request, 1}, {}, {.flag = &stop});
      stopper.join();
      EXPECT_THAT(game_.legalActions(line.position()), testing::Contains(request.result.action))
          << name;
    }
  }
}

TEST_P(EveryLimit, TheSolversKeepToTheirPositionsAndAnswerAStop) {
  const std::atomic<bool> stop = true;
  for (const Line& line : lines_) {
    SCOPED_TRACE(toFen(game_, line.position()));
    const auto solver = Solver::create(game_, {.tableBytes = kTestTableBytes});
    solver->prove(line.position(), {.positions = 100});
    // It looks at its limits every 2,000 positions.
    EXPECT_LT(solver->positions(), 2500U);

    const auto distances = DistanceSearch::create(game_, kTestTableBytes);
    distances->measure(line.position(), UINT8_MAX, {.positions = 100});
    EXPECT_LE(distances->positions(), 100U);

    CombinedSolver both(game_, {.tableBytes = kTestTableBytes});
    EXPECT_EQ(both.mainLine(line.position(), {.flag = &stop}).verdict, Verdict::Open);
    EXPECT_EQ(both.positions(), 0U);
  }
}

std::vector<std::string> gamesAndBoards() {
  std::vector<std::string> names;
  for (const Game& game : assortedGames()) names.push_back(game.name());
  for (const char* board : {"10x4", "11x4", "11x5", "8x6-3", "11x6-3"})
    names.push_back(std::string("breakthrough-") + board);
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, EveryLimit, testing::ValuesIn(gamesAndBoards()),
                         [](const auto& game) { return joined(split(game.param, '-'), "_"); });

}  // namespace
}  // namespace btz
