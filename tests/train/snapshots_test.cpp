#include "train/snapshots.h"

#include "tests/support/fixtures.h"

namespace btz {
namespace {

std::vector<std::uint64_t> keptAfter(std::uint64_t generations, const SnapshotOptions& options) {
  std::vector<std::uint64_t> kept;
  for (std::uint64_t generation = 0; generation <= generations; ++generation) {
    if (snapshotIsDue(options, generation)) kept.push_back(generation);
    for (const std::uint64_t surplus : surplusSnapshots(options, kept)) std::erase(kept, surplus);
  }
  return kept;
}

TEST(Snapshots, FollowTheirScheduleAndStaySpreadWithinTheirBound) {
  using testing::ElementsAre;
  EXPECT_THAT(keptAfter(30, {.every = 0, .keep = 40}),
              ElementsAre(0, 1, 2, 3, 4, 6, 8, 12, 16, 24));
  EXPECT_THAT(keptAfter(35, {.every = 10, .keep = 40}), ElementsAre(0, 10, 20, 30));
  EXPECT_THAT(keptAfter(35, {.every = 10, .keep = 2}), ElementsAre(0, 30));
  const std::vector<std::uint64_t> kept = keptAfter(1000, {.every = 1, .keep = 11});
  ASSERT_EQ(kept.size(), 11U);
  for (std::size_t i = 1; i < kept.size(); ++i) EXPECT_LE(kept[i] - kept[i - 1], 200U);
}

}  // namespace
}  // namespace btz
