// Every parser, fed damaged copies of good input. Each must read it soundly or throw InputError.

#include <fstream>
#include <sstream>

#include "base/text.h"
#include "core/notation.h"
#include "engine/ugi_engine.h"
#include "nn/sparse/quantised_net.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

std::string mutated(std::string text, Random& random) {
  static const std::vector<std::string> kSplices{
      "0", "-1",  "99999999999999999999", "1e308", " ", "\n", "/", "[", "{", "\"", "'", "&a ", "*a",
      ":", "\xff"};
  for (int edits = 1 + random.below(3); edits > 0; --edits) {
    const std::size_t at = random.below(text.size() + 1);
    const std::size_t length = random.below(8);
    switch (random.below(4)) {
      case 0:
        text.erase(at, length);
        break;
      case 1:
        text.replace(at, 1, 1, static_cast<char>(random.bits()));
        break;
      case 2:
        text.insert(at, text.substr(random.below(text.size() + 1), length));
        break;
      default:
        text.replace(at, length / 4, kSplices[random.below(kSplices.size())]);
    }
  }
  return text;
}

/// Some of the copies must be read and some refused, or the test would reach only half the code.
void feedMutations(const std::string& good, int copies,
                   const std::function<void(const std::string&)>& read) {
  Random random(1);
  int refused = 0;
  for (int copy = 0; copy < copies; ++copy) {
    const std::string text = mutated(good, random);
    SCOPED_TRACE(inQuotes(text));
    try {
      read(text);
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_THAT(refused, testing::AllOf(testing::Gt(0), testing::Lt(copies)));
}

TEST(DamagedInput, AFenThatIsReadCanBeWrittenBackAndPlayedOut) {
  for (const Game& game : assortedGames()) {
    const std::vector<Position> positions = randomPositions(game, 1);
    feedMutations(toFen(game, positions[positions.size() / 2]), 2000, [&](const std::string& fen) {
      Position position = parseFen(game, fen);
      EXPECT_EQ(parseFen(game, toFen(game, position)), position);
      for (int ply = 0; !game.winner(position); ++ply) {
        ASSERT_LT(ply, kMaxGamePlies);
        position = game.after(position, game.legalActions(position)[0]);
      }
    });
  }
}

TEST(DamagedInput, AMoveThatIsReadIsLegal) {
  const Game game("breakthrough-11x11");
  const Position position = game.after(game.start(), game.legalActions(game.start())[0]);
  feedMutations("j10-k9!", 2000, [&](const std::string& move) {
    EXPECT_THAT(game.legalActions(position), testing::Contains(parseMove(game, position, move)));
  });
}

TEST(DamagedInput, AConfigThatIsReadResolvesToOneThatReadsBackUnchanged) {
  const std::string good =
      "game: breakthrough-6x7-2\ninit_from: 'runs/a b'\nstop: {seconds: 60, games: "
      "1e4}\nlearner:\n  rate: 0.01\n";
  feedMutations(good, 1500, [](const std::string& yaml) {
    const std::string resolved = testSchema().toYaml(testSchema().parse(yaml, "given"));
    EXPECT_NO_THROW(
        EXPECT_EQ(testSchema().toYaml(testSchema().parse(resolved, "resolved")), resolved));
  });
}

TEST(DamagedInput, AModelWithoutAChecksumThatIsReadCanBePlayed) {
  const TemporaryFolder folder;
  saveModel(folder / "net", randomSparseModel(Game("breakthrough-2x4"), 1, 1, 1));
  std::string good = contentOf(folder / "net");
  // Other spacing makes it another program's file.
  good.replace(good.find("{ \""), 3, "{\t\"");
  feedMutations(good, 1500, [&](const std::string& bytes) {
    std::ofstream(folder / "net", std::ios::binary) << bytes;
    const Model model = loadModel(folder / "net");
    EvalRequest request;
    request.position = model.game.start();
    request.actions = model.game.legalActions(request.position);
    QuantisedNet(model).evaluator(1)->evaluate(std::array{&request});
    EXPECT_LE(std::abs(request.value.expected()), 1);
  });
}

TEST(DamagedInput, TheEngineAnswersAfterAnyLines) {
  const Game game("breakthrough");
  const std::string good =
      "setoption name Hash value 16\nposition fen 8/pp6/8/8/8/8/PP6/8 b moves a7a6 a2a3\nquery "
      "result\n"
      "go p1time 100 p2time 100 p2inc 5 depth 3 nodes 9\nstop\nuginewgame";
  Random random(1);
  for (int copy = 0; copy < 1000; ++copy) {
    std::istringstream input(mutated(good, random) + "\nstop\nposition startpos\nquery p1turn");
    std::ostringstream output;
    const auto makePlayer = [&](const EngineOptions& /*options*/) { return randomPlayer(game)(1); };
    UgiEngine(game, "test", makePlayer, output).run(input);
    ASSERT_THAT(output.str(), testing::HasSubstr("response true\n")) << inQuotes(input.str());
  }
}

}  // namespace
}  // namespace btz
