#include "arena/match.h"
#include "arena/openings.h"
#include "arena/players/players.h"
#include "arena/ratings.h"
#include "arena/records/record_reader.h"
#include "core/notation.h"
#include "tests/support/fixtures.h"
#include "tests/support/tic_tac_toe.h"

namespace btz {
namespace {

/// Each game as "moves result fault".
std::vector<std::string> readAs(const Game& game, const std::string& text) {
  std::vector<std::string> games;
  for (const auto& [of, record, fault, flipped, caveats] : readGames(text, game)) {
    const std::string moves = lineText(of, record.line.start(), record.line.actions());
    games.emplace_back(trimmed(fmt::format("{} {} {}", moves, pgnText(record.result), fault)));
  }
  return games;
}

std::vector<std::string> readAs(const char* game, const std::string& text) {
  return readAs(Game(game), text);
}

/// White has only a1 to place a stone on, and then passes. Black has a2, a10 and a11.
struct Plots : TicTacToe {
  static inline const GameSpec kSpec{.name = "plots",
                                     .board = {.width = 2, .height = 11},
                                     .start = "2/2/2/2/2/2/2/2/2/2/2 w",
                                     .moves = {placing(), passing()}};
  static constexpr Bits64 kOfBlack = bit<Bits64>(2) | bit<Bits64>(18) | bit<Bits64>(20);

  static void legalMoves(const State& state, Moves& moves) {
    const Bits64 open = state.mover == Side::White ? 1 & ~state.white : kOfBlack & ~state.black;
    forEachSquare(open, [&](Square to) { moves.place(to); });
    if (open == 0) moves.pass();
  }

  static State after(State state, Move move) {
    if (move.to != kNoSquare) return TicTacToe::after(state, move);
    state.mover = opponent(state.mover);
    return state;
  }

  static Result result(const State& state) {
    return state.black == kOfBlack ? Result::BlackWins : Result::Unfinished;
  }
};

TEST(CustomRecords, AForcedPassNeedNotBeWrittenAndSquaresMayBeJoined) {
  for (const char* text :
       {"a1 a10 pass a2 pass a11", "a1 a10 a2 a11", "1. A1 A10 2. A2 A11 1-3", "a1a10a2a11",
        "Game 1: a1a10!a2a11", "a1 a10 -- a2 PA a11 pass pass", "1. a1 a10 2. a2 (2. a11 a2) a11",
        "(;GM[2];B[aa];W[aj];B[];W[a2];W[a11])"}) {
    EXPECT_THAT(readAs(unregistered<Plots>(), text),
                testing::ElementsAre("a1 a10 pass a2 pass a11 0-1"))
        << text;
  }
  EXPECT_THAT(readAs(unregistered<Plots>(), "a1a10a2a11\na1a2a11"),
              testing::ElementsAre(testing::EndsWith("0-1"), "a1 a2 pass a11 *"));
  for (const char* book : {"a1a10a2", "a1 a10 ps a2"})
    EXPECT_EQ(parseOpenings(unregistered<Plots>(), book, "book")[0].actions().size(), 4U) << book;
  EXPECT_THAT(readAs(unregistered<Plots>(), "a1 a10 b5"),
              testing::ElementsAre(testing::HasSubstr("(Black): \"b5\" is not legal")));
  EXPECT_THAT(readAs("outposts", "1. b1t c1t"),
              testing::ElementsAre(testing::HasSubstr("not legal")))
      << "a pass that is a choice";
}

TEST(CustomRecords, MovesThatAreDigitsAreToldFromMoveNumbers) {
  for (const char* text :
       {"1. 4 4 2. 1 3", "1.4 4 2.1 3 *", "4 4 1 3", "4413", "4, 4, 1, 3\r\n", "[4, 4, 1, 3]",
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
