// What every game must pass, by being registered.
#include <set>

#include "core/notation.h"
#include "core/perft.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  /// Those of random games, with the last of each.
  [[nodiscard]] std::vector<Position> positions(int games) const {
    std::vector<Position> all = randomPositions(game_, games);
    for (const Position& position : randomPositions(game_, games)) {
      for (const Action action : game_.legalActions(position)) {
        const Position next = game_.after(position, action);
        if (game_.winner(next)) all.push_back(next);
      }
    }
    return all;
  }

  Game game_{GetParam()};
};

TEST(Perft, AgreesWithIndependentImplementationsForEveryGame) {
  std::set<std::string> covered;
  for (const auto& row : dataRows("perft.tsv")) {
    const Game game(row[0]);
    covered.insert(game.name());
    EXPECT_EQ(perft(game, parseFen(game, row[1]), std::stoi(row[2])), std::stoull(row[3]))
        << row[0] << ' ' << row[1];
  }
  for (const Game& game : registeredGames()) EXPECT_THAT(covered, testing::Contains(game.name()));
}

TEST_P(Conformance, FenAndMovesSurviveBeingWritten) {
  for (const Position& position : positions(5)) {
    ASSERT_EQ(parseFen(game_, toFen(game_, position)), position) << toFen(game_, position);
    for (const Action action : game_.legalActions(position)) {
      ASSERT_EQ(findMove(game_, position, moveText(game_, position.mover, action)), action);
    }
  }
}

TEST_P(Conformance, DistinctMovesHaveDistinctActionsAndTexts) {
  ASSERT_LE(game_.shape().actions(), kMaxActions);
  for (const Side side : {Side::White, Side::Black}) {
    std::set<std::string> texts;
    for (int action = 0; action < game_.shape().actions(); ++action) {
      const std::string text = moveText(game_, side, static_cast<Action>(action));
      ASSERT_TRUE(text.empty() || texts.insert(text).second) << text;
    }
  }
  for (const Position& position : positions(5)) {
    const ActionList legal = game_.legalActions(position);
    ASSERT_EQ(std::set(legal.begin(), legal.end()).size(), perft(game_, position, 1));
  }
}

TEST_P(Conformance, MirroringCommutesWithMoving) {
  ASSERT_EQ(game_.mirrored(game_.start()), game_.start());
  for (const Position& position : positions(3)) {
    const Position image = game_.mirrored(position);
    ASSERT_EQ(game_.mirrored(image), position);
    ASSERT_EQ(game_.winner(image), game_.winner(position));
    for (const Action action : game_.legalActions(position)) {
      ASSERT_THAT(game_.legalActions(image), testing::Contains(game_.mirrored(action)));
      ASSERT_EQ(game_.after(image, game_.mirrored(action)),
                game_.mirrored(game_.after(position, action)));
    }
  }
}

TEST_P(Conformance, EveryRandomGameEndsWithAWinnerAndRepeatsNoPosition) {
  Random random(1);
  for (int played = 0; played < 100; ++played) {
    std::set<std::uint64_t> seen;
    Position position = game_.start();
    for (ActionList legal; !(legal = game_.legalActions(position)).empty();) {
      ASSERT_EQ(game_.winner(position), std::nullopt) << toFen(game_, position);
      ASSERT_TRUE(seen.insert(position.hash()).second);
      ASSERT_LT(std::ssize(seen), kMaxGamePlies);
      position = game_.after(position, legal[random.below(legal.size())]);
    }
    ASSERT_NE(game_.winner(position), std::nullopt) << toFen(game_, position);
  }
}

TEST_P(Conformance, SurveyAgreesWithBruteForce) {
  for (const Position& position : randomPositions(game_, 40)) {
    ActionList worthTrying;
    const Outlook outlook = game_.survey(position, worthTrying);
    ASSERT_EQ(worthTrying.empty(), outlook.lost());
    const ActionList legal = game_.legalActions(position);
    for (const Action action : worthTrying) ASSERT_EQ(std::ranges::count(legal, action), 1);
    for (const Action action : legal) {
      const Position next = game_.after(position, action);
      const bool listed = std::ranges::count(worthTrying, action) > 0;
      ASSERT_TRUE(outlook.won()
                      ? !listed || forcesWin(game_, next, position.mover, outlook.plies - 1)
                      : listed || forcesWin(game_, next, opponent(position.mover), 1))
          << toFen(game_, position) << ' ' << moveText(game_, position.mover, action);
    }
  }
}

std::vector<std::string> assortedNames() {
  std::vector<std::string> names;
  for (const Game& game : assortedGames()) names.push_back(game.name());
  return names;
}

INSTANTIATE_TEST_SUITE_P(Games, Conformance, testing::ValuesIn(assortedNames()),
                         [](const auto& instance) {
                           std::string name = instance.param;
                           std::ranges::replace(name, '-', '_');
                           return name;
                         });

}  // namespace
}  // namespace btz
