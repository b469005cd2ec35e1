#include "selfplay/workers/inbox.h"

#include "selfplay/workers/trainer_status.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

constexpr int kMaxAge = 5;

class InboxTest : public testing::Test {
 protected:
  InboxTest() { fs::create_directories(run_.inbox()); }

  /// One game of one position, whose value tells the shard.
  fs::path send(std::uint64_t worker, std::uint64_t sequence, std::uint64_t generation = 0,
                std::uint64_t otherRun = 0) {
    GameBatch batch{.samples = SampleBlock(game_), .games = 1, .whiteWins = 1, .plies = 9};
    Position position = game_.start();
    position.sets[0] = worker << 16 | sequence;
    batch.samples.add({.position = position, .value = Value(0), .policy = {}});
    return writeShard(run_.inbox(), {generation, worker, sequence, 1}, runIdOf(run_) + otherRun,
                      batch);
  }

  /// One generation's shards, each as worker << 16 | sequence.
  std::vector<std::uint64_t> take(Inbox& inbox, std::uint64_t mostGames = UINT64_MAX) {
    const auto [batch, counts, shardsLeft] =
        inbox.take({++totals_.generation, totals_.bestGeneration, mostGames, 40});
    totals_.workers += counts;
    std::vector<std::uint64_t> taken;
    taken.reserve(batch.samples.size());
    for (std::size_t index = 0; index < batch.samples.size(); ++index) {
      taken.push_back(lowHalf(batch.samples[index].position.sets[0]));
    }
    return taken;
  }

  static std::ptrdiff_t filesIn(const fs::path& folder) {
    return std::distance(fs::directory_iterator(folder), {});
  }

  TemporaryFolder folder_;
  RunLayout run_{folder_ / "run"};
  Game game_{"breakthrough"};
  RunTotals totals_;
};

TEST_F(InboxTest, TakesEachShardOf256WorkersOnceAcrossCrashes) {
  std::vector<std::uint64_t> sent;
  for (std::uint64_t worker = 0; worker < 256; ++worker) {
    send(worker, 1);
    sent.push_back(worker << 16 | 1);
  }
  std::vector<std::uint64_t> saved;
  RunTotals savedTotals;
  for (int life = 0; life < 7; ++life) {
    totals_ = savedTotals;
    Inbox inbox(run_, game_, kMaxAge, totals_.generation);
    std::ranges::copy(take(inbox), std::back_inserter(saved));
    savedTotals = totals_;
    // It dies before or after it has tidied up, and always with a generation unsaved.
    if (life % 2 == 0) inbox.forgetUpTo(totals_.generation);
    EXPECT_LE(take(inbox).size(), 40U);
  }
  EXPECT_THAT(saved, testing::WhenSorted(sent));
  EXPECT_EQ(savedTotals.workers, (WorkerCounts{.shards = 256, .games = 256}));
}

TEST_F(InboxTest, PrefersNewNetsAndDropsThoseThatWereReplacedTooOften) {
  Inbox inbox(run_, game_, kMaxAge, 0);
  for (const std::uint64_t best : {14, 15, 15, 15, 100, 200, 300, 400, 400, 500}) {
    totals_.bestGeneration = best;
    take(inbox);
  }
  send(0, 1, 14);
  send(0, 2, 15);
  send(0, 3, 500);
  EXPECT_THAT(take(inbox, 1), testing::ElementsAre(3));
  EXPECT_THAT(take(inbox), testing::ElementsAre(2));
  EXPECT_EQ(totals_.workers, (WorkerCounts{.shards = 2, .games = 2, .staleGames = 1}));
  EXPECT_EQ(inbox.activeWorkers(), 1U);
  inbox.forgetUpTo(totals_.generation);
  EXPECT_EQ(filesIn(run_.inbox()) + filesIn(run_.taken()), 0);
}

TEST_F(InboxTest, DoesNotCountAShardThatIsCopiedBack) {
  Inbox inbox(run_, game_, kMaxAge, 0);
  send(0, 1);
  EXPECT_THAT(take(inbox), testing::ElementsAre(1));
  send(0, 1);
  EXPECT_THAT(take(inbox), testing::IsEmpty());
  EXPECT_EQ(filesIn(run_.inbox()), 0);
}

TEST_F(InboxTest, SetsAsideWhatIsDamagedForeignOrStray) {
  Inbox inbox(run_, game_, kMaxAge, 0);
  fs::resize_file(send(0, 1), 70);
  fs::resize_file(send(0, 2), 0);
  send(0, 3, 0, 1);
  fs::copy_file(send(0, 4), run_.inbox() / ShardName{0, 0, 5, 1}.text());
  fs::create_directory(run_.inbox() / ShardName{0, 0, 6, 1}.text());
  writeAtomically(run_.inbox() / "notes.txt", "mine");
  writeAtomically(run_.inbox() / (ShardName{0, 0, 7, 1}.text() + ".0123abcd.partial"), "half");
  writeAtomically(run_.inbox() / "film.partial", "mine");

  EXPECT_THAT(take(inbox), testing::ElementsAre(4));
  EXPECT_EQ(totals_.workers, (WorkerCounts{.shards = 1, .games = 1, .refusedFiles = 7}));
  EXPECT_EQ(contentOf(run_.refused() / "notes.txt"), "mine");
  EXPECT_EQ(filesIn(run_.inbox()), 1);

  for (int sequence = 10; sequence < 40; ++sequence) send(0, sequence, 0, 1);
  take(inbox);
  EXPECT_EQ(filesIn(run_.refused()), 20);

  for (const char* name : {"notes.txt", "glass.shard"}) writeAtomically(run_.inbox() / name, "new");
  take(inbox);
  EXPECT_EQ(filesIn(run_.refused()), 22);
  EXPECT_EQ(contentOf(run_.refused() / "notes.txt"), "mine");
}

TEST_F(InboxTest, AStatusWithAnImpossibleCountIsRefusedByName) {
  writeAtomically(run_.trainerStatus(),
                  R"({"format":1,"run":1,"start":1,"beat":1e200,"ended":false})");
  EXPECT_THAT([&] { readTrainerStatus(run_); },
              isRefused(run_.trainerStatus().string() + ": it is damaged"));
}

}  // namespace
}  // namespace btz
