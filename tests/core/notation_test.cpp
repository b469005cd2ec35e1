#include "core/notation.h"

#include "core/registry.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Notation, IgnoresWhatChessProgramsAppendToAFen) {
  const Game game("breakthrough-4x4");
  for (const char* fen : {"pppp/pppp/PPPP/PPPP w 0 1", " pppp/pppp/PPPP/PPPP  W - - 0 1\r"}) {
    EXPECT_EQ(parseFen(game, fen), game.start());
  }
}

TEST(Notation, NamesTheFaultInABadFen) {
  const auto reading = [](const char* name, const char* fen) {
    return [=] { parseFen(Game(name), fen); };
  };
  const char* small = "breakthrough-4x4";
  EXPECT_THAT(reading(small, "4/4/4/4"), isRefused("then w or b"));
  EXPECT_THAT(reading(small, "4/4/4 w"), isRefused("it has 3 ranks"));
  EXPECT_THAT(reading(small, "4/4/3/4 w"), isRefused("rank 2 has too few"));
  EXPECT_THAT(reading(small, "ppppp/4/4/4 w"), isRefused("rank 4 has too many"));
  EXPECT_THAT(reading(small, "99999999999999999999/4/4/4 w"), isRefused("too many"));
  EXPECT_THAT(reading(small, "k3/4/4/4 w"), isRefused("\"k\""));
  EXPECT_THAT(reading(small, "4/4/4/4 x"), isRefused("not w or b"));
  EXPECT_THAT(reading(small, "4/4/4/4 w a1"), isRefused("left over"));
  EXPECT_THAT(reading("dualthru", "8/p7/8/8/8/8/P7/8 w"), isRefused("moves left"));
  EXPECT_THAT(reading("dualthru", "8/p7/8/8/8/8/P7/8 w 1 a7"), isRefused("no pawn of the side"));
}

TEST(Notation, RefusesWhatARelatedGameCannotHold) {
  const auto reading = [](const char* name, const char* fen) {
    return [=] { parseFen(Game(name), fen); };
  };
  EXPECT_THAT(reading("sidewinder", "p6/7/7/7/7/7/3P3 w"), isRefused("a7 is not on the board"));
  EXPECT_THAT(reading("baroj", "p7/8/8/3*4/8/8/8/P7 w"), isRefused("not P, p or a number"));
  EXPECT_THAT(reading("baroj", "p7/8/8/8/8/8/8/P7 w e9"), isRefused("Black cannot have left"));
  EXPECT_THAT(reading("pawnographic", "8/p7/8/8/8/8/P7/8 w - a6"), isRefused("have skipped"));
}

TEST(Notation, KnowsAGameByItsFenWhereThatIsPossible) {
  const auto nameOf = [](const std::string& fen) { return std::string(gameOfFen(fen).name()); };
  for (const char* name : {"breakthrough", "baroj", "dualthru", "pawnographic", "sidewinder-5"}) {
    EXPECT_EQ(nameOf(toFen(Game(name), Game(name).start())), name);
  }
  EXPECT_EQ(nameOf("p10/11/11/10P b"), "breakthrough-11x4");
  EXPECT_EQ(nameOf("8/p7/8/8/8/8/P7/8 w - - 0 1"), "breakthrough");
  EXPECT_EQ(nameOf("8/8/8/p7/8/8/P7/8 w - a6"), "pawnographic");
  EXPECT_EQ(nameOf("7/p6/7/2***2/3P3/7/7/7 b"), "sortie");
  EXPECT_EQ(nameOf("startpos"), "breakthrough");
  EXPECT_EQ(nameOf(""), "breakthrough");
}

TEST(Notation, AFenOfNoGameIsRefusedForItsFaultAndNotForItsSize) {
  const char* fen = "ppppp/ppppp/5/PPPPP/PPPPK w";
  EXPECT_THAT([&] { parseFen(gameOfFen(fen), fen); }, isRefused("rank 1 holds \"K\""));
}

TEST(Notation, StartposStandsForAnyGamesFirstPosition) {
  const Game game("dualthru");
  EXPECT_EQ(parseFen(game, " StartPos"), game.start());
}

TEST(Notation, ReadsEverySpellingOfAMove) {
  const Game game("breakthrough-11x11");
  const Position position = parseFen(game, "11/1p9/P10/11/11/11/11/11/11/11/11 w");
  for (const char* text : {"a9b10", "a9-b10", "a9xb10", "a9:b10", "A9XB10!?", "a9b10*"}) {
    EXPECT_EQ(moveText(game, Side::White, parseMove(game, position, text)), "a9b10") << text;
  }
  for (const char* text : {"", "a9", "a9c10", "b10a9", "a9b10b11", "z0z0"}) {
    EXPECT_THAT([&] { parseMove(game, position, text); }, isRefused("not a legal move")) << text;
  }
}

TEST(Notation, AShortMoveIsForPeopleAndNotForEngines) {
  const Game game("breakthrough-11x11");
  const Position position = parseFen(game, "11/1p9/P1P8/11/11/11/11/11/11/11/11 w");
  const auto meant = [&](const char* text) {
    std::vector<std::string> moves;
    for (const Action action : movesMeant(game, position, text))
      moves.push_back(moveText(game, Side::White, action));
    return moves;
  };
  EXPECT_THAT(meant("a10"), testing::ElementsAre("a9a10"));
  EXPECT_THAT(meant("d10!"), testing::ElementsAre("c9d10"));
  EXPECT_THAT(meant("cxb10"), testing::ElementsAre("c9b10"));
  EXPECT_THAT(meant("xb10"), testing::UnorderedElementsAre("a9b10", "c9b10"));
  EXPECT_THAT(meant("bxa10"), testing::IsEmpty());
  EXPECT_FALSE(findMove(game, position, "a10"));
}

}  // namespace
}  // namespace btz
