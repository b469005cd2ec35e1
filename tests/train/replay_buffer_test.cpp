#include "train/replay_buffer.h"

#include <set>

#include "core/notation.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

/// Adds positions in blocks of ten. Each one's value is its number in thousandths.
void addNumbered(ReplayBuffer& buffer, int positions) {
  const Game game("breakthrough-5x5");
  for (int added = 0; added < positions; added += 10) {
    SampleBlock block(game);
    while (block.size() < 10) {
      const auto number = static_cast<float>(buffer.window().end + block.size());
      block.add({.position = game.start(), .value = Value(number / 1000), .policy = {}});
    }
    buffer.add(block);
  }
}

TEST(ReplayBuffer, TheWindowGrowsFromItsMinimumToTheCapacityAndTheRestIsFreed) {
  ReplayBuffer buffer({.capacity = 205, .window = 0.5, .minWindow = 50});
  addNumbered(buffer, 30);
  EXPECT_EQ(buffer.window(), (SampleRange{0, 30}));
  addNumbered(buffer, 40);
  EXPECT_EQ(buffer.window(), (SampleRange{20, 70}));
  addNumbered(buffer, 230);
  EXPECT_EQ(buffer.window(), (SampleRange{150, 300}));
  addNumbered(buffer, 600);
  EXPECT_EQ(buffer.window(), (SampleRange{695, 900}));
  EXPECT_EQ(buffer.pack(0).first, (SampleRange{690, 900}));
}

TEST(ReplayBuffer, DrawsFromTheWholeWindowAndNothingElse) {
  ReplayBuffer buffer({.capacity = 25, .window = 1});
  addNumbered(buffer, 100);
  TrainingBatch batch{Game("breakthrough-5x5")};
  buffer.fill(batch, 1000, buffer.window(), Random(1));
  std::set<long> drawn;
  for (const float value : batch.values) drawn.insert(std::lround(value * 1000));
  EXPECT_EQ(drawn.size(), 25U);
  EXPECT_EQ(*drawn.begin(), 75);
}

TEST(ReplayBuffer, CapsReuse) {
  ReplayBuffer buffer({.capacity = 1000, .window = 1, .maxReuse = 2.5});
  EXPECT_EQ(buffer.allowance(0), 0U);
  addNumbered(buffer, 100);
  EXPECT_EQ(buffer.allowance(200), 50U);
  EXPECT_EQ(buffer.allowance(300), 0U);
}

TEST(ReplayBuffer, MirrorsBoardAndMovesTogetherInHalfOfABatch) {
  const Game game("breakthrough-5x5");
  const auto sampleOf = [&](const char* fen, const char* move) {
    Sample sample{.position = parseFen(game, fen), .value = Value(1), .policy = {}};
    sample.policy.push({.action = parseMove(game, sample.position, move), .share = 1});
    return sample;
  };
  const Sample sample = sampleOf("pp3/5/5/5/3P1 b", "a5b4");
  SampleBlock block(game);
  block.add(sample);
  for (const bool mirror : {false, true}) {
    ReplayBuffer buffer({.capacity = 1, .window = 1, .mirror = mirror});
    buffer.add(block);
    TrainingBatch batch(game);
    buffer.fill(batch, 2, buffer.window(), Random(1));
    TrainingBatch expected(game);
    expected.add(sample, false);
    expected.add(mirror ? sampleOf("3pp/5/5/5/1P3 b", "e5d4") : sample, false);
    EXPECT_EQ(batch.inputs, expected.inputs);
    EXPECT_EQ(batch.moves, expected.moves);
    EXPECT_EQ(batch.shares, expected.shares);
    EXPECT_EQ(batch.moves.indices.size(), 10U);
    EXPECT_EQ(std::ranges::count(batch.shares, 1), 2);
  }
}

}  // namespace
}  // namespace btz
