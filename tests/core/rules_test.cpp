#include <set>

#include "base/text.h"
#include "core/notation.h"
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
    ASSERT_EQ(game.rules().perft(position, 1), moves.size());
    if (moves.empty()) {
      ASSERT_EQ(winnerOf(game.result(position)), plain.winner() == 'P' ? Side::White : Side::Black);
      return;
    }
    ASSERT_EQ(winnerOf(game.result(position)), std::nullopt) << plain.fen();
    const std::string move = *std::next(moves.begin(), random.below(std::ssize(moves)));
    position = game.after(position, parseMove(game, position, move));
    plain.play(move);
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

/// Who has won after these moves and why, or nothing.
std::string endingAfter(const char* name, const char* fen, const char* moves = "") {
  const Game game(name);
  Position position = parseFen(game, fen);
  for (const std::string& move : words(moves)) {
    position = game.after(position, parseMove(game, position, move));
  }
  const auto winner = winnerOf(game.result(position));
  return winner ? fmt::format("{}: {}", nameOf(*winner), endingText(game, position)) : "";
}

TEST(Rules, BreakthroughEndsOnTheFarRankOrWithTheLastPawn) {
  const char* game = "breakthrough-4x4";
  EXPECT_EQ(endingAfter(game, "P3/p3/4/4 b"), "White: White broke through to the far rank");
  EXPECT_EQ(endingAfter(game, "P3/p3/4/4 w"), "White: White broke through to the far rank");
  EXPECT_EQ(endingAfter(game, "4/p3/1P2/4 b", "a3b2"), "Black: White has no pawns left");
  EXPECT_EQ(endingAfter(game, "4/p3/4/4 b"), "");
}

TEST(Rules, DualthruEndsWithASecondPawnOrAnUnfinishedTurn) {
  const char* fen = "P7/1P6/p7/8/8/8/7P/8 w 2 -";
  EXPECT_EQ(endingAfter("dualthru", fen), "");
  EXPECT_EQ(endingAfter("dualthru", fen, "b7b8"), "White: White broke through with a second pawn");
  EXPECT_EQ(endingAfter("dualthru", "8/8/3p4/8/4P3/8/8/8 w 2 -", "e4e5"),
            "Black: White has no legal move");
  // Even after taking the last enemy.
  EXPECT_EQ(endingAfter("dualthru", "1p6/P7/8/8/8/8/8/8 w 2 -", "a7b8"),
            "Black: White has no legal move");
}

TEST(Rules, BarojEndsBeyondTheFarEdge) {
  const char* left = "White: White left the board over the far edge";
  EXPECT_EQ(endingAfter("baroj", "8/4P3/p7/8/8/8/8/7P w", "e7e8"), "");
  EXPECT_EQ(endingAfter("baroj", "8/4P3/p7/8/8/8/8/7P w", "e7e9"), left);
  EXPECT_EQ(endingAfter("baroj", "4P3/8/p7/8/8/8/8/8 w", "e8e9"), left);
  EXPECT_EQ(endingAfter("baroj", "p7/8/8/8/8/8/1p6/PP6 b", "b2b0"),
            "Black: Black left the board over the far edge");
  // The only gap is in the corner, and that line leaves by the side.
  EXPECT_THAT([] { endingAfter("baroj", "1pp5/1P6/8/8/8/8/8/8 w", "b7b9"); },
              isRefused("can only go to a8"));
  EXPECT_EQ(endingAfter("baroj", "8/8/8/3P4/3P4/3p4/8/8 w", "d5d3"),
            "White: Black has no pieces left");
}

TEST(Rules, SidewinderEndsInTheFarCorner) {
  EXPECT_EQ(endingAfter("sidewinder", "3p3/7/7/P5p/7/7/7 w", "a4d7"),
            "White: White reached the far corner");
  EXPECT_EQ(endingAfter("sidewinder", "7/7/7/P5p/7/7/7 b", "g4d1"),
            "Black: Black reached the far corner");
  EXPECT_EQ(endingAfter("sidewinder", "7/7/7/p5P/7/7/7 w", "g4a4"),
            "White: Black has no pieces left");
  EXPECT_EQ(endingAfter("sidewinder-5", "8P/9/9/9/4p4/9/9/9/9 w", "i9e9"),
            "White: White reached the far corner");
}

TEST(Rules, SortieEndsWithALandingAndNotWithACrash) {
  const char* fen = "2pp3/3P3/7/7/7/7/P6/7 w";
  EXPECT_EQ(endingAfter("sortie", fen, "d7e8"), "White: White broke through to the far rank");
  EXPECT_EQ(endingAfter("sortie", fen, "d7d8"), "");
  EXPECT_EQ(endingAfter("sortie", "7/7/7/3p3/3P3/7/7/7 w", "d4d5"),
            "White: Black has no planes left");
  EXPECT_EQ(endingAfter("sortie", "7/p6/7/2***2/3P3/7/7/7 w"), "Black: White has no legal move");
}

TEST(Rules, BombardmentEndsOnTheFarRankOrInAnExplosion) {
  EXPECT_EQ(endingAfter("bombardment", "8/P6p/8/8/8/8/8/8 w", "a7a8"),
            "White: White broke through to the far rank");
  EXPECT_EQ(endingAfter("bombardment", "8/8/8/2pp4/3Pp3/8/8/8 w", "d4d4"),
            "White: Black has no missiles left");
  EXPECT_EQ(endingAfter("bombardment", "p7/8/8/2pp4/3PP3/8/8/8 w", "d4d4"),
            "Black: White has no missiles left");
}

TEST(Rules, PawnographicChessEndsOnTheFarRankOrWithoutAMove) {
  EXPECT_EQ(endingAfter("pawnographic", "8/P6p/8/8/8/8/8/8 w - -", "a7a8"),
            "White: White broke through to the far rank");
  EXPECT_EQ(endingAfter("pawnographic", "8/8/8/p7/8/8/P7/8 w - -", "a2a4"),
            "White: Black has no legal move");
  EXPECT_EQ(endingAfter("pawnographic", "8/8/8/8/1p6/8/P7/8 w - -", "a2a4 b4a3"),
            "Black: White has no pawns left");
}

TEST(Rules, TheMirrorSwapsLeftAndRight) {
  const auto image = [](const char* name, const char* fen) {
    const Game game(name);
    return toFen(game, game.mirrored(parseFen(game, fen)));
  };
  EXPECT_EQ(image("breakthrough-3x4", "pp1/3/2P/P2 b"), "1pp/3/P2/2P b");
  EXPECT_EQ(image("sidewinder", "6p/7/7/7/7/7/P2P3 w"), "7/7/7/p5P/7/7/3P3 w");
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
  EXPECT_EQ(Game("Pawnographic Chess").name(), "pawnographic");
  EXPECT_THAT([] { Game("sorte"); }, isRefused("did you mean \"sortie\"?"));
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
  const bool mine = has(position.sets[0], file, rank);
  const bool theirs = has(position.sets[1], file, rank);
  const int ours = attackers(position.sets[0], rank - 1);
  const int enemy = attackers(position.sets[1], rank + 1);
  const bool openAndEven = !mine && !theirs && ours == enemy;
  return {mine,
          theirs,
          (mine && enemy > 0) || (theirs && ours > 0),
          (mine && enemy > ours) || (theirs && ours > enemy),
          (!mine && ours > enemy) || (openAndEven && has(position.sets[0], file, rank - 1)),
          (!theirs && enemy > ours) || (openAndEven && has(position.sets[1], file, rank + 1))};
}

std::array<bool, 6> extraPlanesByCounting(const Position& position, int file, int rank) {
  const auto neighboursIn = [&](int plane, std::initializer_list<int> files, int ranks) {
    return std::ranges::count_if(files, [&](int aside) {
      const int x = file + aside;
      const int y = rank + ranks;
      return x >= 0 && x < 8 && y >= 0 && y < 8 && planesByCounting(position, x, y)[plane];
    });
  };
  const std::array here = planesByCounting(position, file, rank);
  return {here[0] && neighboursIn(0, {-1, 1}, -1) > 0,
          here[1] && neighboursIn(1, {-1, 1}, 1) > 0,
          neighboursIn(0, {-1, 1}, -1) == 2,
          neighboursIn(1, {-1, 1}, 1) == 2,
          here[0] && neighboursIn(4, {-1, 0, 1}, 1) > 0,
          here[1] && neighboursIn(5, {-1, 0, 1}, -1) > 0};
}

TEST(Planes, CountAttackersAndDefenders) {
  const Game game = Game("breakthrough").seenWith(6, 1);
  for (const Position& position : randomPositions(game, 5)) {
    std::vector<float> planes(game.shape().inputs());
    game.denseInput(position, planes);
    for (int square = 0; square < 64; ++square) {
      const std::array expected = planesByCounting(position, square % 8, square / 8);
      const std::array extra = extraPlanesByCounting(position, square % 8, square / 8);
      for (std::size_t plane = 0; plane < 12; ++plane) {
        ASSERT_EQ(planes[64 * plane + square] == 1, plane < 6 ? expected[plane] : extra[plane - 6])
            << toFen(game, position) << plane;
      }
    }
  }
}

TEST(Planes, AMovesClassIsWhatTheDeclaredPlanesHaveOnItsTarget) {
  // Outposts has planes for each side to move, passes, and a board of two words.
  for (const char* name : {"breakthrough", "breakthrough-11x11", "dualthru", "outposts"}) {
    const Game game = Game(name).seenWith(0, 4);
    const GameShape& shape = game.shape();
    std::set<int> classesSeen;
    for (const Position& position : randomPositions(game, 20)) {
      std::vector<float> inputs(shape.inputs());
      game.denseInput(position, inputs);
      const bool second = game.spec().sides == Sides::Differ && position.mover == Side::Black;
      const auto bitOf = [&](int nth, Square square) {
        const int plane = game.spec().moveClasses[nth] + (second ? shape.inputPlanes / 2 : 0);
        return square != kNoSquare && inputs[plane * shape.board.squares() + square] == 1 ? 1 : 0;
      };
      Features features;
      game.features(position, features);
      const ActionList legal = game.legalActions(position);
      std::vector<int> rows(legal.size());
      shape.policyRows(features, legal, rows.data());
      for (std::size_t i = 0; i < legal.size(); ++i) {
        const Square to = game.move(legal[i]).value_or(Move{}).to;
        const int expected = bitOf(0, to) + 2 * bitOf(1, to);
        ASSERT_EQ(rows[i], expected * shape.actions() + legal[i]) << toFen(game, position);
        classesSeen.insert(expected);
      }
    }
    EXPECT_GE(classesSeen.size(), 3U) << name;
  }
}

}  // namespace
}  // namespace btz
