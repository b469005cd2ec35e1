#include <set>

#include "core/notation.h"
#include "core/perft.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "tests/support/plain_rules.h"

namespace btz {
namespace {

std::set<std::string> legalMoveTexts(const Game& game, const Position& position) {
  std::set<std::string> texts;
  for (const Action action : game.legalActions(position)) {
    EXPECT_TRUE(texts.insert(moveText(game, position.mover, action)).second);
  }
  return texts;
}

void playBesidePlainRules(const Game& game, PlainGame plain, Random& random) {
  for (Position position = game.start();;) {
    ASSERT_EQ(toFen(game, position), plain.fen());
    ASSERT_EQ(parseFen(game, plain.fen()), position);
    const std::set<std::string> moves = plain.moves();
    ASSERT_EQ(legalMoveTexts(game, position), moves) << plain.fen();
    ASSERT_EQ(perft(game, position, 1), moves.size());
    if (moves.empty()) {
      ASSERT_EQ(game.winner(position), plain.winner() == 'P' ? Side::White : Side::Black);
      return;
    }
    ASSERT_EQ(game.winner(position), std::nullopt) << plain.fen();
    const std::string move = *std::next(moves.begin(), random.below(std::ssize(moves)));
    position = game.after(position, parseMove(game, position, move));
    plain.play(move);
  }
}

TEST(Rules, PerftAgreesWithIndependentImplementations) {
  const auto rows = dataRows("perft.tsv");
  ASSERT_GT(rows.size(), 200U);
  for (const auto& row : rows) {
    const Game game(row[0]);
    EXPECT_EQ(perft(game, parseFen(game, row[1]), std::stoi(row[2])), std::stoull(row[3]))
        << row[1];
  }
}

TEST(Rules, BreakthroughAgreesWithPlainRulesOnEveryBoard) {
  Random random(1);
  for (int width = 2; width <= 11; ++width) {
    for (int height = 4; height <= 11; ++height) {
      for (int rows = 1; rows <= std::min(3, height / 2); ++rows) {
        const Game game(fmt::format("breakthrough-{}x{}-{}", width, height, rows));
        for (int played = 0; played < 5; ++played) {
          playBesidePlainRules(game, PlainGame(width, height, rows, false), random);
        }
      }
    }
  }
}

TEST(Rules, DualthruAgreesWithPlainRules) {
  Random random(1);
  for (int played = 0; played < 300; ++played) {
    playBesidePlainRules(Game("dualthru"), PlainGame(8, 8, 2, true), random);
  }
}

TEST(Rules, EachWayOfEndingHasItsWinner) {
  const auto winner = [](const char* name, const char* fen) {
    const Game game(name);
    return game.winner(parseFen(game, fen));
  };
  EXPECT_EQ(winner("breakthrough-4x4", "P3/p3/4/4 b"), Side::White);
  EXPECT_EQ(winner("breakthrough-4x4", "P3/p3/4/4 w"), Side::White);
  EXPECT_EQ(winner("breakthrough-4x4", "4/p3/4/4 w"), Side::Black);
  EXPECT_EQ(winner("breakthrough-4x4", "4/p3/4/4 b"), std::nullopt);
  EXPECT_EQ(winner("dualthru", "P7/8/p7/8/8/8/7P/8 w 2 -"), std::nullopt);
  EXPECT_EQ(winner("dualthru", "PP6/8/p7/8/8/8/8/8 w 1 -"), Side::White);
  // White's only pawn may not make the turn's second move.
  EXPECT_EQ(winner("dualthru", "8/8/3p4/4P3/8/8/8/8 w 1 e5"), Side::Black);
}

void checkSurvey(const Game& game, const Position& position) {
  SCOPED_TRACE(toFen(game, position));
  ActionList worthTrying;
  const Outlook outlook = game.survey(position, worthTrying);
  EXPECT_EQ(worthTrying.empty(), outlook.lost());
  for (const Action action : game.legalActions(position)) {
    const Position next = game.after(position, action);
    const bool listed = std::ranges::count(worthTrying, action) > 0;
    if (outlook.won()) {
      EXPECT_TRUE(!listed || forcesWin(game, next, position.mover, outlook.plies - 1));
    } else {
      EXPECT_TRUE(listed || forcesWin(game, next, opponent(position.mover), 1));
    }
  }
}

TEST(Rules, SurveyAgreesWithBruteForce) {
  for (const Game& game : assortedGames()) {
    for (const Position& position : randomPositions(game, 40)) checkSurvey(game, position);
  }
}

TEST(Rules, MirroringCommutesWithMoving) {
  for (const Game& game : assortedGames()) {
    for (const Position& position : randomPositions(game, 3)) {
      const Position image = game.mirrored(position);
      ASSERT_EQ(game.mirrored(image), position);
      for (const Action action : game.legalActions(position)) {
        ASSERT_THAT(game.legalActions(image), testing::Contains(game.mirrored(action)));
        ASSERT_EQ(game.after(image, game.mirrored(action)),
                  game.mirrored(game.after(position, action)));
      }
    }
  }
  const Game game("breakthrough-3x4");
  EXPECT_EQ(toFen(game, game.mirrored(parseFen(game, "pp1/3/2P/P2 b"))), "1pp/3/P2/2P b");
}

TEST(Rules, InputPlanesShowTheBoardFromTheMoversSide) {
  const Game game("breakthrough-3x4");
  std::vector<float> input(game.shape().inputs());
  game.denseInput(parseFen(game, "p2/3/3/1P1 b"), input);
  input.resize(24);
  EXPECT_THAT(input, testing::ElementsAreArray<float>({0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0,  //
                                                       0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0}));
}

TEST(Rules, EachGameHasOneName) {
  EXPECT_EQ(Game(" Breakthrough-8X8-2").name(), "breakthrough");
  EXPECT_EQ(Game("breakthrough-5x6-2").name(), "breakthrough-5x6");
  EXPECT_EQ(Game("breakthrough-8x8-3").name(), "breakthrough-8x8-3");
  EXPECT_THAT([] { Game("chess"); }, isRefused("unknown game \"chess\""));
  EXPECT_THAT([] { Game("breakthrough-5"); }, isRefused("unknown game"));
  EXPECT_THAT([] { Game("breakthrough-12x8"); }, isRefused("2 to 11 files"));
  EXPECT_THAT([] { Game("breakthrough-5x5-3"); }, isRefused("5 ranks take 1 to 2"));
}

std::array<bool, 6> planesByCounting(const Position& position, int file, int rank) {
  const auto has = [](Bits128 pawns, int x, int y) {
    return x >= 0 && x < 8 && y >= 0 && y < 8 && ((pawns >> (8 * y + x)) & 1) != 0;
  };
  const auto attackers = [&](Bits128 pawns, int from) {
    return (has(pawns, file - 1, from) ? 1 : 0) + (has(pawns, file + 1, from) ? 1 : 0);
  };
  const bool mine = has(position.mine, file, rank);
  const bool theirs = has(position.theirs, file, rank);
  const int ours = attackers(position.mine, rank - 1);
  const int enemy = attackers(position.theirs, rank + 1);
  const bool openAndEven = !mine && !theirs && ours == enemy;
  return {mine,
          theirs,
          (mine && enemy > 0) || (theirs && ours > 0),
          (mine && enemy > ours) || (theirs && ours > enemy),
          (!mine && ours > enemy) || (openAndEven && has(position.mine, file, rank - 1)),
          (!theirs && enemy > ours) || (openAndEven && has(position.theirs, file, rank + 1))};
}

TEST(Planes, CountAttackersAndDefenders) {
  const Game game("breakthrough");
  for (const Position& position : randomPositions(game, 5)) {
    std::vector<float> planes(game.shape().inputs());
    game.denseInput(position, planes);
    for (int square = 0; square < 64; ++square) {
      const std::array expected = planesByCounting(position, square % 8, square / 8);
      for (std::size_t plane = 0; plane < expected.size(); ++plane) {
        ASSERT_EQ(planes[64 * plane + square] == 1, expected[plane])
            << toFen(game, position) << plane;
      }
    }
  }
}

}  // namespace
}  // namespace btz
