#include "arena/records/record_reader.h"

#include "arena/records/record_syntax.h"
#include "base/system/text_file.h"
#include "core/notation.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each game's moves, and then its fault if it has one.
std::vector<std::string> movesIn(std::string_view text, const std::optional<Game>& usual = {}) {
  std::vector<std::string> games;
  for (const auto& [game, record, fault, flipped, caveats] : readGames(text, usual)) {
    games.push_back(lineText(game, record.line.start(), record.line.actions()) +
                    (fault.empty() ? "" : " | " + fault));
  }
  return games;
}

TEST(Records, OnePairOfGamesReadsTheSameHoweverItWasSaved) {
  const fs::path expected = sourceFile("tests/data/records/expected.txt");
  int files = 0;
  for (const auto& entry : fs::directory_iterator(expected.parent_path())) {
    EXPECT_EQ(movesIn(readText(entry.path(), 1 << 20)), split(trimmed(contentOf(expected)), '\n'))
        << entry.path();
    ++files;
  }
  EXPECT_EQ(files, 7);
}

TEST(Records, AFileThatIsNotUtf8KeepsItsMovesAndSaysWhatItLost) {
  // Windows-1252 has a no-break space at a0, a dash at 96 and a times sign at d7.
  const std::string text = decodeText(
      "[White \"Zo\xeb\"]\n1.\xa0h2\x96h3\xa0g7g6 2.h3\xd7g4 1\x96"
      "0");
  EXPECT_THAT(movesIn(text), ElementsAre("h2h3 g7g6 h3g4"));
  const ReadGame read = readGames(text, {}).at(0);
  EXPECT_EQ(read.record.result, Result::WhiteWins);
  EXPECT_THAT(read.caveats, ElementsAre(HasSubstr("save the file as UTF-8")));
}

TEST(Records, WhatIsNoMoveIsPassedOver) {
  for (const char* text :
       {"1.a2a3!? $1 {a (b} 1... a7a6 (1... h7h6 {)} (1... g7g6)) 2. b2–b3 ; c2c3\n0-1",
        R"([FEN "startpos"] [White "a]"] 1) a2a3, a7a6 ! 2) b2b3 Resigns)", "# x\na2a3\na7a6\nb2b3",
        "1. a2a3 {x} 1. ... a7a6 2 b2b3 +-",
        "1. a2a3 [%clk 0:05] 1. … a7a6 [good] 2. b2 - b3 ± 1 - 0",
        "My game, 2020\n1. a2a3 a7a6 (1... b7b6 ; :)\n2. h2h3) 2. b2b3 1/2-1/2",
        "a2a3 a7a6 b2b3 1-0 White wins", "1. Ann - Ben\n1. a2a3 a7a6 2. b2b3",
        "1. a2a3 a7a6 {see\n\n[1]} 2. b2b3 Black resigns"}) {
    EXPECT_THAT(movesIn(text), ElementsAre("a2a3 a7a6 b2b3")) << text;
  }
}

TEST(Records, GamesAreToldApartByHeadersResultsNumbersOrTheRules) {
  for (const char* text :
       {"[A \"1\"]\na2a3 a7a6 b2b3\n[A \"2\"]\nh2h3 h7h6", "a2a3 a7a6 b2b3 * h2h3 h7h6",
        "01. a2a3 a7a6\n02. b2b3\n01. h2h3 h7h6", "1. a2a3 a7a6 2. b2b3 1. h2h3 h7h6",
        "a2a3 a7a6 b2b3\nh2h3 h7h6", "a2a3 a7a6\nb2b3\n\nh2h3\nh7h6"}) {
    EXPECT_THAT(movesIn(text), ElementsAre("a2a3 a7a6 b2b3", "h2h3 h7h6")) << text;
  }
}

TEST(Records, AFaultHasItsPlaceAndReasonAndCostsOnlyItsOwnGame) {
  const std::string next = "\n\n[Event \"x\"]\n1. h2h3";
  for (const auto& [text, fault] :
       {std::pair(
            "1. a2a3 a7a6\n2. a3a4 a6a4 3. b2b3",
            "line 2, move 2 (Black): \"a6a4\" is not legal: the pawn on a6 can only go to a5, b5"),
        std::pair("a2a3\na7a6\nb2b3\nc2c3\nd2d3", "c2 holds no Black pawn"),
        std::pair("1... a7a6 2. a2a3", "a7 holds no White pawn"),
        std::pair("1… a7a6 2. a2a3", "a7 holds no White pawn"),
        std::pair("1. a2a3 j9j8", "no two squares of the 8x8 board"),
        std::pair("1. a2a3 {oops", "line 1: this { is never closed"),
        std::pair("1. a2a3 [oops a7a6", "line 1: this [ is never closed"),
        std::pair("\x1b[32m1. a2a3 a7a6", "line 1: this [ is never closed"),
        std::pair("[Variant \"chess\"] 1. e4", "unknown game")}) {
    EXPECT_THAT(movesIn(text + next), ElementsAre(HasSubstr(fault), "h2h3")) << text;
  }
}

TEST(Records, AListOfMovesIsAGameWhateverItsPunctuation) {
  for (const char* text : {"[a2a3, a7a6, b2b3]",
                           R"(["a2a3","a7a6","b2b3"])",
                           "moves = ['a2a3', 'a7a6', 'b2b3']",
                           "[\n  \"a2a3\",\n  \"a7a6\",\n  \"b2b3\"\n]",
                           "[a2a3 a7a6 b2b3]",
                           "[a2a3] [a7a6] [b2b3]",
                           "[[a2a3, a7a6], [b2b3]]",
                           "1. [a2a3, a7a6] 2. [b2b3]",
                           "[1. a2a3 a7a6 2. b2b3]",
                           "[Event \"x\"]\n[a2a3, a7a6, b2b3]",
                           "a2a3; a7a6; b2b3",
                           "a2a3a7a6b2b3",
                           "a2a3 ; a7a6 ; b2b3",
                           "1. a2a3 a7a6; 2. b2b3.",
                           "1;a2a3;a7a6\n2;b2b3",
                           "* a2a3\n* a7a6\n* b2b3",
                           "a2a3\n\na7a6\n\nb2b3",
                           "a2a3 a7a6\r\r\nb2b3",
                           "1 - a2->a3 a7 - a6\n2 - b2→b3",
                           "1. a2a3 [1. h2h3 h7h6] a7a6 [h7h6] 2. b2b3",
                           "position startpos moves a2a3 a7a6 b2b3"}) {
    EXPECT_THAT(movesIn(text), ElementsAre("a2a3 a7a6 b2b3")) << text;
  }
  EXPECT_THAT(movesIn("[[a2a3, a7a6, b2b3], [h2h3, h7h6]]"),
              ElementsAre("a2a3 a7a6 b2b3", "h2h3 h7h6"));
}

TEST(Records, NoGameComesOutEmptyOrShortWithoutAFault) {
  for (const auto& [text, fault] :
       {std::pair("(a2a3, a7a6)", "\"a2a3\" on stand in brackets"),
        std::pair("[Event \"x\"]\n{1. a2a3 a7a6} *", "line 2: the moves from \"a2a3\" on"),
        std::pair("[Moves \"a2a3 a7a6\"]", "\"a2a3\" on"),
        std::pair("a2a3 a7a6 [b2b3 b7b6]", "\"b2b3\" on"), std::pair("a2a3 ; a7a6", "\"a7a6\" on"),
        std::pair("[oops, a2a3, a7a6]", "\"a2a3\" on"),
        std::pair("[a2a3, a7a6, oops]", "\"oops\" is not legal"),
        std::pair("1. a2a3 {oops a7a6 2. b2b3 {fine} b7b6", "this { is never closed"),
        std::pair("[Event \"x\"]\nno moves here\n*", "\"no moves here\" is not legal"),
        std::pair("a2a3\na7a6\npass\nb7b6", "\"pass\" is not legal"),
        std::pair("White: a2a3\nBlack: a7a6", "\"Black:\" is not legal"),
        std::pair("Game 1 a2a a7a6", "is not legal"),
        std::pair("[Event \"x\"] 52 44 10 *", "only numbers"),
        std::pair("a2a3a7a6oopsb7b6", "is not legal"),
        std::pair("1.\u2009a2a3\u2009a7a6", "is not legal"),
        std::pair("oops a7a6", "\"oops\" is not legal"),
        std::pair("a2a3 a7a6 ｂ２ｂ３", "is not legal"),
        std::pair("a2a3\n\nс7-с6", "is not legal")}) {
    EXPECT_THAT(movesIn(text), ElementsAre(HasSubstr(fault))) << text;
  }
}

TEST(Records, ATitleHeadsAGameAndIsKeptAsItsComment) {
  for (const std::string title :
       {"Game 1", "Game #12:", "=== Game 2 ===", "2024-01-05", "1.5.2024", "5/1/24",
        "Ann vs Ben 1-0", "5 January 2024, 10:30", "https://example.org/game?id=a1b2#3",
        "example.org/game/7", "ann@example.org", "Round 3 (rated); Ann - Ben", "1. Ann vs Ben"}) {
    for (const auto& [first, second] : {std::pair("\na2a3 a7a6\n", "\nh2h3 h7h6"),
                                        std::pair("\n\n1. a2a3 a7a6\n\n", "\n1. h2h3 h7h6"),
                                        std::pair(" a2a3 a7a6 *\n", " h2h3 h7h6")}) {
      const std::string text = fmt::format("{0}{1}{0}{2}", title, first, second);
      EXPECT_THAT(movesIn(text), ElementsAre("a2a3 a7a6", "h2h3 h7h6")) << text;
      EXPECT_EQ(readGames(text, {}).back().record.comments[0], title);
    }
  }
  EXPECT_THAT(movesIn("#1 a2a3 a7a6\n#2 h2h3 h7h6\n# b2b3"), ElementsAre("a2a3 a7a6", "h2h3 h7h6"));
  EXPECT_THAT(movesIn("My games\na2a3 a7a6\n\nThe other one\nh2h3 h7h6\n\nThanks"),
              ElementsAre("a2a3 a7a6", "h2h3 h7h6"));
  EXPECT_THAT(movesIn("1. a2a3 a7a6\n\nA quiet game.\n\n2. b2b3"), ElementsAre("a2a3 a7a6 b2b3"));
  EXPECT_THAT(movesIn("FEN: 2/1p/2/P1 b\nb3b2 a1a2 b2b1\nBlack is through"),
              ElementsAre("b3b2 a1a2 b2b1"));
}

TEST(Records, OfGamesOnALineEachOnlyTheOneWithTheIllegalMoveIsBlamed) {
  const std::string first = "d2d3 e7e6 c2c3 f7f6";
  const std::string third = "g2g3 b7b6 g3g4";
  for (const char* second :
       {"a2a5 a7a6 b2b3", "d2d3 a2a5 b2b3", "h2h3 h7h6 a2a5 a7a6", "h2h3 a2a5"}) {
    EXPECT_THAT(movesIn(fmt::format("{}\n{}\n{}", first, second, third)),
                ElementsAre(first, testing::ContainsRegex("line 2, .*\"a2a5\""), third));
  }
  EXPECT_THAT(movesIn(first + "\nd2d3 a2a5 b2b3"), ElementsAre(first, HasSubstr("\"a2a5\"")));
  EXPECT_THAT(movesIn("a2a3 a7a6\nb2b3 b7b6\na2a3 h7h6"),
              ElementsAre("a2a3 a7a6", "b2b3 b7b6", "a2a3 h7h6"));
  // One game, with a turn on each line.
  EXPECT_THAT(movesIn("a2a3 a7a6\nb2b3 b7b6\na3a5 h7h6"), ElementsAre(HasSubstr("move 3 (White)")));
}

TEST(Records, ShortMovesAreReadAndAnAmbiguousOneIsNamed) {
  EXPECT_THAT(movesIn("1. c3 d6 2. bb3 Pd5 3. c4 xc4 4. bxc4 ef6"),
              ElementsAre("c2c3 d7d6 b2b3 d6d5 c3c4 d5c4 b3c4 e7f6"));
  EXPECT_THAT(movesIn("1. b3 a6 2. a3 a5 3. a4 h6 4. c3 h5 5. bc4 h4 6. b5"),
              ElementsAre(HasSubstr("(White): \"b5\" is ambiguous: it could be a4b5 or c4b5")));
  EXPECT_THAT(movesIn("1. e4"), ElementsAre(HasSubstr("no White pawn can go to e4")));
}

TEST(Records, SgfGivesItsMovesPlayersCommentsAndResult) {
  const std::string text =
      "(;FF[4]GM[Breakthrough]SZ[6:7]PW[Ann]PB[B\\]n]RE[B+R]\n;W[a2-a3]C[(so)]"
      "(;B[a6-a5];W[resign])(;B[b6-b5]))\n(;PB[First]RE[B+];B[a7a6];W[h2h3];B[h7h5])";
  EXPECT_THAT(movesIn(text), ElementsAre("a2a3 a6a5", testing::StartsWith("a2a3 h7h6 | line 3")));
  const std::vector<ReadGame> games = readGames(text, {});
  EXPECT_EQ(toPgn(games[0].game, games[0].record),
            "[White \"Ann\"]\n[Black \"B]n\"]\n[Result \"0-1\"]\n[Variant \"breakthrough-6x7\"]\n\n"
            "1. a2a3 {(so)} a6a5 (1... b6b5) 0-1\n\n");
  EXPECT_THAT(games[1].record.headers, ElementsAre(testing::Pair("White", "First")));
  EXPECT_EQ(games[1].record.result, Result::WhiteWins);
  for (const auto& [sgf, fault] :
       {std::pair("(;GM[1]SZ[19];B[dd])", "another game"),
        std::pair("(;AW[a3];W[a2a3])", "sets up a position"),
        std::pair("(;W[a2a3];B[a7", "ends before"), std::pair("(;W[a2a3] a7a6)", "is not SGF")}) {
    EXPECT_THAT(movesIn(sgf), ElementsAre(HasSubstr(fault))) << sgf;
  }
}

TEST(Records, SgfNamesAGameByItsNumber) {
  for (const std::optional<Game>& usual :
       {std::optional<Game>(), std::optional(Game("checkers"))}) {
    const std::string text = "(;FF[4]GM[9]SZ[8];B[b1-b3];W[a2-c2])";
    EXPECT_THAT(movesIn(text, usual), ElementsAre("b1b3 a2c2"));
    EXPECT_EQ(readGames(text, usual).at(0).game.name(), "lines-of-action");
  }
  EXPECT_THAT(movesIn("(;GM[9]SZ[10];B[b1-b3])"), ElementsAre(HasSubstr("GM[9] on \"10x10\"")));
  EXPECT_THAT(movesIn("(;SZ[8];B[b1-b3])", Game("lines-of-action")), ElementsAre("b1b3"));
  EXPECT_TRUE(hasSgfNumber("hex-11", 11));
  EXPECT_FALSE(hasSgfNumber("gomoku", 1));
}

TEST(Records, BareLinesThatCouldBeReadAnotherWaySaySo) {
  const auto caveatsOf = [](const char* text) { return readGames(text, {}).back().caveats; };
  EXPECT_THAT(caveatsOf("a2a3 a7a6\nb2b3 b7b6\n"),
              ElementsAre(HasSubstr("lines 1 to 2 are read as one game")));
  EXPECT_THAT(caveatsOf("a2a3 a7a6\n\nb2b3 b7b6\n"),
              ElementsAre(HasSubstr("line 3: this is read as a new game")));
  for (const char* clear : {"a2a3 a7a6\na3a4 b7b6", "a2a3\na7a6", "a2a3 a7a6\n\na2a3 b7b6",
                            "a2a3 a7a6\na2a3 b7b6", "1. a2a3 a7a6\n2. b2b3 b7b6"}) {
    EXPECT_THAT(caveatsOf(clear), testing::IsEmpty()) << clear;
  }
}

TEST(Records, HeadersCommentsAndFaultsHaveNoControlCharacters) {
  const ReadGame read =
      readGames("[A\x1b \"b\a\x7f\u009b£\"] 1. a2a3 {\x1b[2J\u009bě} z\x1b\u009b", {}).at(0);
  EXPECT_THAT(read.record.headers, ElementsAre(testing::Pair("A_", "b   £")));
  EXPECT_EQ(read.record.comments.at(1), "[2J ě");
  EXPECT_THAT(read.fault, HasSubstr("\"z??\""));
}

TEST(Records, AnUnclosedCommentEndsAtAnyHeaderThoughALaterOneIsClosed) {
  EXPECT_THAT(movesIn("1. a2a3 {\n[event \"x\"]\n1. h2h3 {}"),
              ElementsAre("a2a3 | line 1: this { is never closed", "h2h3"));
}

TEST(Records, TextThatIsNoRecordIsNotKeptAsCountlessGames) {
  const auto repeated = [](std::string_view piece) {
    std::string text;
    for (int copy = 0; copy < 10'002; ++copy) text += piece;
    return text;
  };
  EXPECT_THAT(readGames(repeated("[a]"), {}), testing::IsEmpty());
  EXPECT_THAT([&] { readGames(repeated("[a b]"), {}); }, isRefused("have no move"));
  EXPECT_EQ(readGames("a3 * b3 *", {}, 2).size(), 2U);
  EXPECT_THAT([] { readGames("a3 * b3 * c3", {}, 2); }, isRefused("more than 2 games"));
}

TEST(Records, TheBoardComesFromAHeaderOrElseFromTheCaller) {
  const auto gameOf = [](const std::string& headers) {
    return readGames(headers + " 1. a2a3", Game("breakthrough-6x6"))[0].game.name();
  };
  EXPECT_EQ(gameOf(""), "breakthrough-6x6");
  EXPECT_EQ(gameOf("[FEN \"8/p7/8/8/8/8/P7/8 w 2 -\"]"), "dualthru");
  EXPECT_EQ(gameOf("[Variant \"Breakthrough\"]"), "breakthrough-6x6");
  EXPECT_EQ(gameOf("[Variant \"Breakthrough 7x7\"]"), "breakthrough-7x7");
  EXPECT_EQ(gameOf("[Size \"11\"]"), "breakthrough-11x11");
  EXPECT_EQ(gameOf("[FEN \"ppp/3/3/PPP/3 w\"]"), "breakthrough-3x5");
}

TEST(Records, WhatIsWrittenReadsBackForEveryGame) {
  Random random(1);
  for (const Game& game : assortedGames()) {
    GameRecord record{.headers = {{"White", R"(a "b" \)"}},
                      .line = Line(randomPositions(game, 1).at(0)),
                      .comments = {{0, "[x]"}}};
    while ((record.result = game.result(record.line.position())) == Result::Unfinished) {
      const ActionList legal = game.legalActions(record.line.position());
      record.line.play(game, legal[random.below(legal.size())]);
    }
    const std::string pgn = toPgn(game, record);
    const std::vector<ReadGame> read = readGames(pgn + pgn, {});
    ASSERT_EQ(read.size(), 2U);
    EXPECT_EQ(toPgn(read[1].game, read[1].record), pgn);
  }
}

}  // namespace
}  // namespace btz
