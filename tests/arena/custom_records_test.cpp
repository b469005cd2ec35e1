#include "arena/match.h"
#include "arena/openings.h"
#include "arena/players/players.h"
#include "arena/ratings.h"
#include "arena/records/record_reader.h"
#include "core/notation.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// Each game as "moves result fault".
std::vector<std::string> readAs(const char* game, const std::string& text) {
  std::vector<std::string> games;
  for (const auto& [of, record, fault, flipped] : readGames(text, Game(game))) {
    const std::string moves = lineText(of, record.line.start(), record.line.actions());
    games.emplace_back(trimmed(fmt::format("{} {} {}", moves, pgnText(record.result), fault)));
  }
  return games;
}

TEST(CustomRecords, MovesThatAreDigitsAreToldFromMoveNumbers) {
  for (const char* text :
       {"1. 4 4 2. 1 3", "1.4 4 2.1 3 *", "4 4 1 3", "4413", "4, 4, 1, 3\r\n",
        "1. 4! 4 {good}\n2. 1 (2. 5 5) 3?", "Game 1\n4413\n", "Game 1: 4 4 1 3",
        "Ann vs Bob: 1. 4 4 2. 1 3", "Round: 1\n4413", "position fen 7/7/7/7/7/7 w moves 4 4 1 3",
        "position startpos moves 4 4 1 3", "7/7/7/7/7/7 w moves 4 4 1 3"}) {
    EXPECT_THAT(readAs("connect-four", text), testing::ElementsAre("4 4 1 3 *")) << text;
  }
  EXPECT_THAT(readAs("breakthrough",
                     "[Variant \"connect-four\"]\n1. 4 4 1/2-1/2\n\n"
                     "[Event \"?\"]\n1. a2a3 a7a6 2 b2b3 1/2-1/2"),
              testing::ElementsAre("4 4 1/2-1/2", "a2a3 a7a6 b2b3 *"));
}

TEST(CustomRecords, ANumberThatIsNoMoveIsAFaultAndIsNotPassedOver) {
  for (const char* text : {"1. 4 8 2. 4", "4 8 4"}) {
    EXPECT_THAT(readAs("connect-four", text),
                testing::ElementsAre(
                    testing::HasSubstr("\"8\" is not legal: Black can play 1, 2, 3, 4, 5, 6, 7")));
  }
}

TEST(CustomRecords, MovesAreReadAsPeopleWriteThem) {
  EXPECT_THAT(readAs("checkers", "1. C3-D4 f6-e5 2. d4xf6 ½-½"),
              testing::ElementsAre("c3d4 f6e5 d4f6 1/2-1/2"));
  EXPECT_THAT(readAs("outposts", "1. b1t\npass 2. pass d5-c5T"),
              testing::ElementsAre("b1t pass pass d5c5t *"));
}

TEST(CustomRecords, ABookHasAnOpeningOnEachLine) {
  const Game game("connect-four");
  std::vector<std::string> read;
  const OpeningBook book = parseOpenings(game, "44\n4 5 # a comment\n1\n7/7/7/7/7/3P3 b\n", "book");
  read.reserve(book.size());
  for (std::size_t index = 0; index < book.size(); ++index)
    read.push_back(toFen(game, book[index].position()));
  EXPECT_THAT(read, testing::ElementsAre("7/7/7/7/3p3/3P3 w", "7/7/7/7/7/3Pp2 w", "7/7/7/7/7/P6 b",
                                         "7/7/7/7/7/3P3 b"));
}

TEST(MatchWithDraws, CountsEachAsHalfAPointAndRatesThePlayersEven) {
  const Game game("checkers");
  const Contestant player{.player = randomPlayer(game)};
  ThreadPool pool(1);
  const Line opening(parseFen(game, "7k/8/8/8/8/8/8/K7 w - 77"));
  const MatchResult match = playMatch(
      game, player, player, {.openings = [&] { return Line(opening); }, .pairs = 5}, pool);
  EXPECT_EQ(std::tuple(match.score.draws, match.score.share(), match.pointsAsWhite),
            std::tuple(10, 0.5, 2.5));
  Crosstable table(2);
  table.add(1, 0, match.score);
  EXPECT_EQ(table.total(0).draws, 10);
  EXPECT_NEAR(table.ratings(0)[1].elo.value_or(100), 0, 0.01);
}

}  // namespace
}  // namespace btz
