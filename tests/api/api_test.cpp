#include "api/analyse.h"
#include "api/exact.h"
#include "api/export.h"
#include "api/games.h"
#include "api/ladder.h"
#include "api/rate.h"
#include "api/solve.h"
#include "api/train.h"
#include "apps/report/report.h"
#include "base/text.h"
#include "bench/bench.h"
#include "catalog/net_catalog.h"
#include "core/registry.h"
#include "experiment/experiment.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"

namespace btz {
namespace {

using testing::HasSubstr;

constexpr const char* kPuzzle = "1pp1p/p1p1p/1pp2/P1PPP/1PP2 b";

class Api : public testing::Test {
 protected:
  TrainResult trainTiny(const Trainer::Observer& observe = {}) {
    return train({.config = "5x5",
                  .out = run_,
                  .overrides = {"stop.seconds=0", "stop.games=24", "threads=2",
                                "selfplay.games_per_thread=4", "selfplay.simulations=8",
                                "learner.batch=16", "gate.mode=off", "exact.positions=3"}},
                 backend_, monitor_, observe);
  }

  template <class Options>
  static Options onSmallBoard(int games) {
    Options options;
    options.game = "breakthrough-5x5";
    options.games = games;
    options.timeControl.limits.nodes = 20;
    return options;
  }

  Backend backend_ = fakeBackend();
  TestMonitor monitor_;
  TemporaryFolder folder_;
  std::string run_ = folder_ / "run";
};

TEST_F(Api, TrainReportsEachGenerationAndResumesAfterAnInterrupt) {
  std::vector<std::uint64_t> games;
  const auto observe = [&](const Generation& generation) {
    games.push_back(generation.totals.games);
    monitor_.raised = games.size() == 2;
  };
  EXPECT_FALSE(trainTiny(observe).completed);
  monitor_.raised = false;
  const TrainResult trained = trainTiny(observe);
  EXPECT_TRUE(trained.completed);
  EXPECT_THAT(games, testing::ElementsAre(8, 16, 24, 24));
  EXPECT_THAT(contentOf(trained.run.metrics()), testing::HasSubstr("keeps_win"));
}

TEST_F(Api, ARunIsRatedReportedListedAndExported) {
  const TrainResult trained = trainTiny();
  auto rating = onSmallBoard<RateOptions>(4);
  rating.players = {run_};
  rating.snapshots = true;
  const Ratings ratings = rate(rating, backend_, monitor_);
  EXPECT_EQ(ratings.standings.size(), 6U) << "generations 0 to 4, and the baseline";
  EXPECT_EQ(toJson(ratings)["anchor"], "baseline");
  EXPECT_NEAR(monitor_.lastStatuses.back().shareDone.value_or(0), 1, 1e-9);

  auto report = onSmallBoard<ReportOptions>(20);
  report.runs = {run_};
  EXPECT_THAT(contentOf(writeReport(report, backend_, monitor_)), HasSubstr("20 nodes a move"));

  const NetCatalog catalog(run_, backend_.netMaker());
  EXPECT_EQ(catalog.list().at(1).label, "run, generation 4");
  EXPECT_NE(catalog.load(catalog.list().at(1)), nullptr);

  exportFile({.net = run_, .out = folder_ / "net.safetensors"}, backend_);
  EXPECT_EQ(contentOf(folder_ / "net.safetensors"), contentOf(trained.run.best()));
  EXPECT_EQ(exportFile({.net = run_, .out = folder_ / "games.npz", .positions = 7}, backend_),
            "7 positions of breakthrough-5x5");
}

TEST_F(Api, TheShippedNetBeatsRandomMovesAndItsGamesReadBack) {
  auto options = onSmallBoard<EvalOptions>(20);
  options.opponents = {"random,name=dice"};
  options.pgn = folder_ / "games.pgn";
  const EvalResult result = evaluate(options, backend_, monitor_).matches.at(0);
  EXPECT_EQ(toJson(result)["players"][1], "dice");
  EXPECT_GT(toJson(result)["score"], 0.8);

  const std::string annotated = folder_ / "annotated.pgn";
  const auto games =
      analyseGames(folder_ / "games.pgn", annotated, {.nodes = 20}, backend_, monitor_).games;
  ASSERT_EQ(games.size(), 20U);
  EXPECT_EQ(toJson(games[0])["headers"]["Black"], "dice");
  EXPECT_THAT(contentOf(annotated), HasSubstr("White has won"));
}

TEST_F(Api, AnExperimentLearnsFromRecordsIsResumedAndIsReported) {
  auto match = onSmallBoard<EvalOptions>(20);
  match.pgn = folder_ / "games.pgn";
  evaluate(match, backend_, monitor_);
  ExperimentOptions options{
      .base = {.config = "5x5",
               .out = run_,
               .overrides = {"stop.seconds=0", "stop.games=8", "selfplay.simulations=8",
                             "exact.positions=0", "init_games=" + *match.pgn}},
      .variants = {{}, {"search.dirichlet_alpha=2"}},
      .seeds = 2,
      .games = 4,
      .timeControl = match.timeControl,
      .threads = 2};
  monitor_.raised = true;
  EXPECT_THAT([&] { runExperiment(options, backend_, monitor_); },
              testing::ThrowsMessage<std::runtime_error>(HasSubstr("resumes")));
  monitor_.raised = false;
  const std::vector<VariantResult> results = runExperiment(options, backend_, monitor_);
  EXPECT_THAT(results.at(1).noEffect, HasSubstr("search.root is gumbel"));
  EXPECT_EQ(results[0].runs.at(0).filename(), "config,seed=1");

  auto report = onSmallBoard<ReportOptions>(4);
  report.runs = {run_};
  report.data = folder_ / "data.csv";
  EXPECT_THAT(contentOf(writeReport(report, backend_, monitor_)), HasSubstr("config (2 seeds)"));
  EXPECT_THAT(contentOf(*report.data), HasSubstr("Head to head"));
}

TEST_F(Api, NoTimeOddsSaveRandomMoves) {
  EvalOptions options;
  options.game = "breakthrough-5x5";
  options.games = 20;
  options.opponents = {"random"};
  const LadderResult result = measureTimeOdds(options, 4, backend_, monitor_);
  EXPECT_EQ(toJson(result)["rungs"].size(), 2U);
  EXPECT_EQ(result.even.factor, std::nullopt);
}

TEST_F(Api, TheShippedNetIsRightMoreOftenThanChance) {
  const ExactResult result = measureAccuracy(onSmallBoard<EvalOptions>(0), 20, backend_, monitor_);
  EXPECT_EQ(toJson(result)["positions"], 20);
  EXPECT_GT(result.withSearch.rightSign, result.byChance.rightSign);
}

TEST_F(Api, TheSolverAndTheAnalysisAgreeOnTheClassicPuzzle) {
  const Solution solution =
      solve({.fen = kPuzzle, .megabytes = 4, .allMoves = true}, backend_, monitor_);
  EXPECT_EQ(toJson(solution)["result"], "win");
  const Json best = toJson(analysePosition(kPuzzle, {.nodes = 2000}, backend_))["moves"][0];
  EXPECT_GT(best["wins_in"], 0);
  EXPECT_THAT(solution.moves, testing::Contains(best["move"].get<std::string>()));

  monitor_.raised = true;
  EXPECT_EQ(solve({.megabytes = 4}, backend_, monitor_).verdict, Verdict::Open);
}

// It changes whenever the search or the quantised inference does. A refactoring must leave it
// alone.
TEST(Bench, KeepsItsSignatureOnEveryProcessor) { EXPECT_EQ(benchSignature(), "c4c85fa2ba0cd076"); }

TEST_F(Api, EveryGameIsListedOnce) {
  const std::vector<ListedGame> games = listGames();
  const auto nameOf = [](const ListedGame& listed) { return listed.game.name(); };
  for (const Game& game : registeredGames())
    EXPECT_EQ(std::ranges::count(games, game.name(), nameOf), 1);
}

}  // namespace

}  // namespace btz
