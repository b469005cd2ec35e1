#include "arena/records/pgn.h"

#include "arena/records/record_reader.h"
#include "core/notation.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

TEST(Pgn, NumbersTurnsNotMovesAndKeepsTextInItsPlace) {
  const Game game("dualthru");
  const std::string fen = "pppppppp/pppppppp/8/8/8/P7/1PPPPPPP/PPPPPPPP b 2 -";
  Line line(parseFen(game, fen));
  for (const std::string& move : words("a7a6 b7b6 b2b3 c2c3 c7c6")) {
    line.play(game, parseMove(game, line.position(), move));
  }
  EXPECT_EQ(
      toPgn(game,
            {{{"White", "a \"b\"\n\\"}}, line, Result::WhiteWins, {{5, "gone }"}}, {{2, "?"}}}),
      "[White \"a \\\"b\\\" \\\\\"]\n[Result \"1-0\"]\n[Variant \"dualthru\"]\n[SetUp \"1\"]\n"
      "[FEN \"" +
          fen + "\"]\n\n1... a7a6 b7b6? 2. b2b3 c2c3 c7c6 {gone )} 1-0\n\n");
}

std::string movesOf(const Game& game, const GameRecord& record) {
  const std::string text = toPgn(game, record);
  return joined(words(text.substr(text.find("\n\n"))), " ");
}

/// The moves of its one game, as they are saved.
std::string saved(const std::string& text) {
  const std::vector<ReadGame> read = readGames(text, {});
  EXPECT_EQ(read.size(), 1U) << text;
  EXPECT_EQ(read.at(0).fault, "") << text;
  return movesOf(read.at(0).game, read.at(0).record);
}

const std::string kTree =
    "{Start} 1. a2a3!? $14 {edge} ({or} 1. c2c3! c7c6 {solid} (1... d7d6?! $2 (1... e7e6) 2. c3c4 "
    "+-) 2. b2b3) (1. d2d3) 1... a7a6 (1... h7h6 2. h2h3) 2. b2b3?? 0-1";

TEST(Pgn, ARecordComesBackWithItsSideLinesMarksAndComments) {
  EXPECT_EQ(saved(kTree), kTree);
  const ReadGame read = readGames(kTree, {}).at(0);
  ASSERT_EQ(read.record.variations.size(), 3U);
  EXPECT_EQ(read.record.variations[2].branch, 1U);
  const SideLine& inner = read.record.variations[0].variations.at(0);
  EXPECT_EQ(lineText(read.game, inner.line.start(), inner.line.actions()), "d7d6 c3c4");
  EXPECT_EQ(inner.marks, (TextByPly{{1, "?! $2"}, {2, "+-"}}));
  EXPECT_EQ(read.record.comments, (TextByPly{{0, "Start"}, {1, "edge"}}));

  EXPECT_EQ(saved("a3 ! (c3\nc6$1 ; why\n) a6+? b3+-"),
            "1. a2a3! (1. c2c3 c7c6 $1 {why}) 1... a7a6? 2. b2b3 +- *");
  EXPECT_EQ(saved("1. a7a6 (1. b7b6) a2a3"), "1. a2a3 (1. b2b3) 1... a7a6 *") << "flipped";
}

TEST(Pgn, SgfGivesTheSameTree) {
  EXPECT_EQ(saved("(;C[Start](;C[edge]IT[]W[a2a3](;B[a7a6];W[b2b3]BM[2])(;B[h7h6];W[h2h3]))"
                  "(;C[or];W[c2c3]TE[1](;B[c7c6]C[solid];W[b2b3])(;B[d7d6]DO[];W[c3c4]GW[2]))"
                  "(;W[d2d3]))"),
            "{Start} 1. a2a3!? {edge} ({or} 1. c2c3! c7c6 {solid} (1... d7d6?! 2. c3c4 $18) 2. "
            "b2b3) (1. d2d3) 1... a7a6 (1... h7h6 2. h2h3) 2. b2b3?? *");
  EXPECT_EQ(saved("(;W[a2a3](;B[resign])(;B[a7a6]))"), "1. a2a3 (1. a2a3 a7a6) 1-0");
}

TEST(Pgn, ASideLineMayGoOnWhereTheGameStops) {
  EXPECT_EQ(saved("1. a2a3 a7a6 (2. b2b3)"), "1. a2a3 a7a6 (1... a7a6 2. b2b3) *");
  EXPECT_EQ(saved("1. a2a3 a7a6 (2. b2b3) 2. c2c3"), "1. a2a3 a7a6 2. c2c3 (2. b2b3) *");
  EXPECT_EQ(saved("[Variant \"breakthrough\"] (1. a2a3) *"), "(1. a2a3) *");
}

TEST(Pgn, AVariationThatCannotBePlayedIsKeptAsAComment) {
  const std::string text = "1. a2a3 (a good start) a7a6 (1... b7b6 (1... c7c6 2. b2b5 {far}))";
  const std::string kept =
      "1. a2a3 {(a good start)} a7a6 (1... b7b6 {(1... c7c6 2. b2b5 (far))}) *";
  EXPECT_EQ(saved(text), kept);
  EXPECT_EQ(saved(kept), kept);
  EXPECT_THAT(readGames(text, {}).at(0).caveats,
              testing::ElementsAre(testing::HasSubstr("\"b2b5\" is not legal")));

  std::string pgn = "1. a2a3";
  std::string sgf = "(;FF[4]";
  for (int depth = 0; depth < 2000; ++depth) {
    pgn += " (1. b2b3";
    sgf += "(;W[a2a3])(;";
  }
  for (const std::string& deep : {pgn + std::string(2000, ')'), sgf + std::string(2001, ')')}) {
    const ReadGame read = readGames(deep, {}).at(0);
    EXPECT_EQ(read.record.line.actions().size(), 1U);
    EXPECT_THAT(read.caveats, testing::ElementsAre(testing::HasSubstr("nested too deeply")));
  }
}

/// Gives it some random moves, with marks, comments and side lines.
template <class Noted>
void grow(const Game& game, Noted& noted, int depth, Random& random) {
  const std::array marks{"!", "?!", "$14", "! $1 ±", "Δ"};
  for (std::size_t ply = 0; ply < 5 && !game.isOver(noted.line.position()); ++ply) {
    if (depth > 0 && random.below(2) == 0) {
      SideLine side{.branch = ply, .line = Line(noted.line.position())};
      grow(game, side, depth - 1, random);
      noted.variations.push_back(std::move(side));
    }
    const ActionList legal = game.legalActions(noted.line.position());
    noted.line.play(game, legal[random.below(legal.size())]);
    if (random.below(3) == 0) noted.marks[ply + 1] = marks[random.below(marks.size())];
    if (random.below(3) == 0) noted.comments[ply + random.below(2)] = "a2a3; (see 1-0";
  }
}

TEST(Pgn, RandomTreesReadBackInEveryGame) {
  Random random(1);
  for (const Game& game : assortedGames()) {
    for (const Position& start : {game.start(), randomPositions(game, 5).back()}) {
      GameRecord record{.line = Line(start)};
      grow(game, record, 3, random);
      record.result = game.result(record.line.position());
      const std::string pgn = toPgn(game, record);
      const std::vector<ReadGame> read = readGames(pgn, {});
      ASSERT_EQ(read.size(), 1U) << pgn;
      EXPECT_EQ(toPgn(read[0].game, read[0].record), pgn);
    }
  }
}

TEST(Pgn, WritesNoControlCharacterAndKeepsOtherLetters) {
  const Game game("breakthrough");
  const std::string text = "\x1b[2J\a\x7f\n\u009b\u00a3\u011b";
  EXPECT_EQ(
      toPgn(game,
            {.headers = {{"A\x1bZ", text}}, .line = Line(game.start()), .comments = {{0, text}}}),
      "[A_Z \" [2J    \u00a3\u011b\"]\n[Result \"*\"]\n[Variant \"breakthrough\"]\n\n"
      "{ [2J    \u00a3\u011b} *\n\n");
}

}  // namespace
}  // namespace btz
