#include "arena/openings.h"

#include <set>

#include "base/system/text_file.h"
#include "core/notation.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// How many of that many openings are different, and how many plies they have.
std::pair<std::size_t, std::set<std::size_t>> surveyOf(const Game& game, std::optional<int> plies,
                                                       int count) {
  RandomOpenings openings(game, plies, Random(1));
  std::set<std::uint64_t> positions;
  std::set<std::size_t> lengths;
  for (int made = 0; made < count; ++made) {
    const Line opening = openings();
    EXPECT_FALSE(game.outlook(opening.position()).decided());
    positions.insert(opening.position().hash());
    lengths.insert(opening.actions().size());
  }
  return {positions.size(), lengths};
}

TEST(Openings, HaveThePliesThatWereAskedForAndRepeatOnlyOnceAllAreUsed) {
  using testing::ElementsAre, testing::Pair;
  const Game game("breakthrough");
  EXPECT_THAT(surveyOf(game, 0, 20), Pair(1, ElementsAre(0)));
  // White has 22 first moves.
  EXPECT_THAT(surveyOf(game, 1, 22), Pair(22, ElementsAre(1)));
  EXPECT_THAT(surveyOf(game, 1, 100), Pair(22, ElementsAre(1)));
  EXPECT_THAT(surveyOf(game, 9, 100), Pair(100, ElementsAre(9)));
}

TEST(Openings, OfNoGivenLengthGrowLongerRatherThanRepeat) {
  // Connect Four has 1,120 positions after four plies.
  EXPECT_THAT(surveyOf(Game("connect-four"), {}, 1500),
              testing::Pair(1500, testing::ElementsAre(4, 5)));
}

TEST(Openings, SayWhenGamesAreDecidedBeforeTheirEnd) {
  const Game tiny("breakthrough-3x5");
  RandomOpenings openings(tiny, 100, Random(1));
  EXPECT_THAT(openings.plies(), testing::AllOf(testing::Gt(2), testing::Lt(40)));
  EXPECT_EQ(std::ssize(openings().actions()), openings.plies());
}

TEST(Openings, ABookGivesBackEachLineAsItWasAdded) {
  for (const Game& game : assortedGames()) {
    OpeningBook book(game);
    std::vector<Line> lines;
    for (const Position& position : randomPositions(game, 1)) {
      Line& line = lines.emplace_back(position);
      if (lines.size() % 2 == 1) line.play(game, game.legalActions(position)[0]);
      book.add(line);
    }
    ASSERT_EQ(book.size(), lines.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
      ASSERT_TRUE(book[index].start() == lines[index].start()) << game.name();
      ASSERT_EQ(book[index].actions(), lines[index].actions()) << game.name();
    }
  }
}

std::vector<std::string> fensIn(const Game& game, std::string_view text) {
  const OpeningBook book = parseOpenings(game, text, "book");
  std::vector<std::string> fens;
  fens.reserve(book.size());
  for (std::size_t index = 0; index < book.size(); ++index)
    fens.push_back(toFen(game, book[index].position()));
  return fens;
}

TEST(Openings, AFileIsReadAsPeopleWriteIt) {
  const Game game("breakthrough-5x5");
  const std::string wanted = "ppppp/pppp1/P3p/1PPPP/PPPPP w";
  const std::vector<std::string> fens = fensIn(
      game, decodeText("\xef\xbb\xbf# caf\xe9\r\n" + wanted +
                       " - - 0 1 ; id 1\r\n\r\n1. A2-A3 e4-e3!\r1.a2a3 1...e4e3\n"
                       "startpos moves a2a3 e4e3\n ppppp/ppppp/P4/1PPPP/PPPPP b moves e4e3"));
  EXPECT_EQ(fens, std::vector(5, wanted));
}

TEST(Openings, EachGameOfPgnOrSgfAndEachLineOfEpdIsOne) {
  const char* first = "ppppp/pppp1/P3p/1PPPP/PPPPP w";
  const char* second = "ppppp/pppp1/1P2p/P1PPP/PPPPP w";
  for (const char* form :
       {"[Event \"a\"]\n\n1. a2a3 {{x}}\ne4e3 *\n\n[FEN \"{1}\"]\n\n*", "1. a3 e3 *\n1. b3 e3 *",
        "a3 e3 * b3 e3 *", "(;W[a2a3];B[e4e3])(;W[b2b3];B[e4e3])",
        "{0} - - id \"a # b\";\n{1} bm b3c4; c0 \"c\";", "{0} c1 \"a\";\n{1} - - hmvc 0; fmvn 2;",
        "1. a2a3 e4e3\n2. b2b3 e4e3", "Opening 1\n[a2a3, e4e3]\n; c2c3 e4e3\nThe other: b2b3; e4e3",
        "position fen {0}\nposition startpos moves b2b3 e4e3"}) {
    const std::string book = fmt::format(fmt::runtime(form), first, second);
    EXPECT_THAT(fensIn(Game("breakthrough-5x5"), book), testing::ElementsAre(first, second))
        << book;
  }
  EXPECT_THAT(fensIn(Game("breakthrough"), "1. a2a3 a7a6 2. b2b3 b7b6\n3. c2c3 c7c6"),
              testing::ElementsAre("pppppppp/3ppppp/ppp5/8/8/PPP5/3PPPPP/PPPPPPPP w"));
}

TEST(Openings, EveryGamesFenIsReadWithOpcodesOrMovesAfterIt) {
  for (const Game& game : assortedGames()) {
    for (const Position& position : randomPositions(game, 1)) {
      const std::string fen = toFen(game, position);
      EXPECT_THAT(fensIn(game, fmt::format("{0}\n{0} c1 \"x\";\n{0} 0 1 moves", fen)),
                  testing::ElementsAre(fen, fen, fen));
    }
  }
}

TEST(Openings, AFaultNamesItsLine) {
  const auto parsing = [](const char* text) {
    return [=] { parseOpenings(Game("breakthrough-5x5"), text, "book"); };
  };
  EXPECT_THAT(parsing("a2a3\n\na2a4"), isRefused("book:3: \"a2a4\" is not legal"));
  EXPECT_THAT(parsing("a2a3\ne4e3"), isRefused("book:2: its first move is Black's"));
  EXPECT_THAT(parsing("8/8 w"), isRefused("book:1: bad FEN"));
  EXPECT_THAT(parsing("P4/5/p4/5/5 b"), isRefused("already over"));
  EXPECT_THAT(parsing("a2a3\nno moves"), isRefused("book:2: \"no moves\" is not legal"));
  EXPECT_THAT(parsing("a2a3\n(b2b3 e4e3)"), isRefused("book:2:"));
  EXPECT_THAT(parsing("5/p4/5/P4/5 w mvoes a2a3"), isRefused("\"mvoes\""));
  EXPECT_THAT(parsing("[A \"1\"] a2a3\n[A \"2\"] a2a4"), isRefused("book: game 2, line 2, move 1"));
  EXPECT_THAT(parsing("[Size \"6\"] a2a3"), isRefused("it is of breakthrough-6x6"));
  EXPECT_THAT(parsing("# nothing"), isRefused("holds no openings"));
}

TEST(Openings, BlowUpNoMissilesForNothing) {
  RandomOpenings openings(Game("bombardment"), 4, Random(1));
  for (int made = 0; made < 50; ++made) {
    const Line opening = openings();
    EXPECT_EQ(count(opening.position().sets[0]), count(opening.position().sets[1]));
  }
}

}  // namespace
}  // namespace btz
