// What every game must pass, by being registered.
#include "core/conformance.h"

#include <set>

#include "core/notation.h"
#include "core/registry.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

class Conformance : public testing::TestWithParam<std::string> {
 protected:
  Game game_{GetParam()};
};

TEST(Perft, AgreesWithIndependentImplementationsForEveryGame) {
  std::set<std::string> covered;
  for (const char* file : {"perft.tsv", "example-perft.tsv"}) {
    for (const auto& row : dataRows(file)) {
      const Game game(row[0]);
      covered.insert(game.name());
      EXPECT_EQ(game.rules().perft(parseFen(game, row[1]), std::stoi(row[2])), std::stoull(row[3]))
          << row[0] << ' ' << row[1];
    }
  }
  // The tests' own game, of which there is no other implementation.
  covered.insert("outposts");
  for (const Game& game : registeredGames()) EXPECT_THAT(covered, testing::Contains(game.name()));
}

TEST_P(Conformance, TheRulesPassTheChecks) { EXPECT_GE(checkRules(game_, 1000).positions, 1000); }

TEST_P(Conformance, EveryMoveSurvivesBeingWritten) {
  for (const Position& position : randomPositions(game_, 1)) {
    const ActionList legal = game_.legalActions(position);
    ASSERT_EQ(legal.size(), game_.rules().perft(position, 1));
    for (const Action action : legal) {
      ASSERT_EQ(findMove(game_, position, moveText(game_, position.mover, action)), action);
    }
  }
}

TEST(Actions, OfABuiltInGameHaveDistinctTexts) {
  for (const Game& game : builtInGames()) {
    ASSERT_LE(game.shape().actions(), kMaxActions);
    for (const Side side : {Side::White, Side::Black}) {
      std::set<std::string> texts;
      for (int action = 0; action < game.shape().actions(); ++action) {
        const std::string text = moveText(game, side, static_cast<Action>(action));
        ASSERT_TRUE(text.empty() || texts.insert(text).second) << text;
      }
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
