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

std::string movesOf(const Game& game, const std::string& moves,
                    const std::vector<std::string>& variations) {
  const auto lineOf = [&](const std::string& text) {
    Line line(game.start());
    for (const std::string& move : words(text)) {
      line.play(game, parseMove(game, line.position(), move));
    }
    return line;
  };
  GameRecord record{.line = lineOf(moves)};
  for (const std::string& variation : variations) record.variations.push_back(lineOf(variation));
  const std::string text = toPgn(game, record);
  const std::vector<ReadGame> read = readGames(text, {});
  EXPECT_EQ(read.size(), 1U) << text;
  EXPECT_EQ(read.at(0).record.line.actions(), record.line.actions()) << text;
  return joined(words(text.substr(text.find("\n\n"))), " ");
}

TEST(Pgn, AVariationFollowsTheMoveThatItReplaces) {
  EXPECT_EQ(movesOf(Game("breakthrough"), "a2a3 a7a6 b2b3",
                    {"a2a3 h7h6 h2h3", "c2c3", "d2d3 d7d6", "a2a3"}),
            "1. a2a3 (1. c2c3) (1. d2d3 d7d6) 1... a7a6 (1... h7h6 2. h2h3) 2. b2b3 *");
  EXPECT_EQ(movesOf(Game("dualthru"), "a2a3 a7a6 b7b6", {"a2a3 h7h6"}),
            "1. a2a3 a7a6 (1... h7h6) 1... b7b6 *");
}

TEST(Pgn, MovesPastTheEndOfTheGameAreAVariationToo) {
  const Game game("breakthrough");
  EXPECT_EQ(movesOf(game, "a2a3 a7a6", {"a2a3 a7a6 b2b3"}), "1. a2a3 a7a6 (1... a7a6 2. b2b3) *");
  EXPECT_EQ(movesOf(game, "", {"a2a3"}), "(1. a2a3) *");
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
