#include "bench/bench.h"

#include <fmt/format.h>

#include "alphabeta/baseline.h"
#include "base/io/temporary_folder.h"
#include "base/machine.h"
#include "base/scope_exit.h"
#include "mcts/parallel_search.h"
#include "nn/sparse/weights.h"
#include "selfplay/self_play.h"
#include "selfplay/workers/inbox.h"
#include "selfplay/workers/trainer_status.h"
#include "train/config/schema.h"

namespace btz {
namespace {

constexpr double kWarmUpSeconds = 0.05;
constexpr double kSecondsEach = 0.3;
/// Rates that are compared take turns, so that a change in the machine's pace affects both.
constexpr int kTurns = 4;
constexpr std::uint32_t kSearchNodes = 10'000;
constexpr std::size_t kPositions = 20;
constexpr std::uint64_t kWorkers = 256;
constexpr std::uint64_t kGamesInShard = 48;
/// Pinned, so that figures stay comparable when the defaults are tuned.
constexpr const char* kSettings =
    "{device: cpu, net: {hidden: 256, value_hidden: 32, move_classes: 1},"
    " selfplay: {simulations: 128, opening_plies: 6, games_per_thread: 20},"
    " learner: {batch: 1024, rate: 0.005}}";
/// Far enough into a run that the optimiser has its usual share of the work.
constexpr std::uint64_t kFirstStep = 1000;

/// Does some work, and returns how many things it did.
using Work = std::function<std::uint64_t()>;

/// The things a second of `work`, which is done once and then again until `seconds` are over.
double rateDuring(double seconds, const Work& work) {
  const Stopwatch watch;
  std::uint64_t done = work();
  while (watch.seconds() < seconds) done += work();
  return std::round(static_cast<double>(done) / watch.seconds());
}

double rateOf(const Work& work) {
  rateDuring(kWarmUpSeconds, work);
  return rateDuring(kSecondsEach, work);
}

class CountingNet final : public Net, public Evaluator {
 public:
  CountingNet(const Net& net, std::uint64_t& evaluations) : net_(net), evaluations_(evaluations) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int slots) const override {
    auto counting = std::make_unique<CountingNet>(net_, evaluations_);
    counting->evaluator_ = net_.evaluator(slots);
    return counting;
  }
  [[nodiscard]] int preferredBatchSize() const override { return net_.preferredBatchSize(); }

  void evaluate(std::span<EvalRequest* const> batch) override {
    evaluator_->evaluate(batch);
    evaluations_ += batch.size();
  }

 private:
  const Net& net_;
  std::uint64_t& evaluations_;
  std::unique_ptr<Evaluator> evaluator_;
};

std::vector<Position> benchPositions(const Game& game) {
  std::vector<Position> positions;
  Random random(1);
  for (Position position = game.start(); positions.size() < kPositions;) {
    positions.push_back(position);
    const ActionList legal = game.legalActions(position);
    position = game.after(position, legal[random.below(legal.size())]);
  }
  return positions;
}

Model benchModel(const Game& game) { return randomSparseModel(game, 256, 32, 1); }

void searchFrom(const Position& position, Search& search, Evaluator& evaluator) {
  search.reset(position);
  search.begin(kSearchNodes);
  runSearches(std::array{&search}, evaluator);
}

class Bench {
 public:
  explicit Bench(const Backend& backend) : backend_(backend) {}

  BenchResult run() {
    std::vector<std::pair<std::string, double>> rates;
    rates.emplace_back("perft_leaves",
                       rateOf([&] { return game_.rules().perft(game_.start(), 6); }));
    rates.emplace_back("baseline_nodes", baselineRate());
    for (const Kernels& kernels : availableKernels()) {
      rates.emplace_back(fmt::format("sparse_positions_{}", kernels.name),
                         inferenceRate(*quantisedNet(sparse_, kernels), kPositions));
    }
    const auto quantised = quantisedNet(sparse_);
    const Net& net = *quantised;
    rates.emplace_back("search_nodes", rateOf([&] { return searchAll(net); }));
    rates.emplace_back("search_nodes_two_threads", parallelSearchRate(net));
    rates.emplace_back("selfplay_positions", selfPlayRate(net, 1));
    rates.emplace_back("selfplay_positions_all_cores", selfPlayRate(net, availableCores()));
    LearnerSpec spec = config_.learnerSpec(familyOf(backend_.families, config_.net));
    double onOne = 0;
    double onTwo = 0;
    for (int turn = 0; turn < kTurns; ++turn) {
      onOne += learnerRate(spec, 1);
      onTwo += learnerRate(spec, 2);
    }
    rates.emplace_back("sparse_learned_samples", std::round(onOne / kTurns));
    rates.emplace_back("sparse_learned_samples_two_threads", std::round(onTwo / kTurns));
    rates.emplace_back("shard_positions_taken", intakeRate(net));

    spec.architecture.family = "resnet";
    // Not the default, which follows the budget: these rates are compared between versions.
    spec.architecture.channels = 32;
    spec.family = familyOf(backend_.families, spec.architecture);
    spec.options.batch = 256;
    const auto tower = backend_.netMaker(config_.inference)(backend_.makeLearner(spec)->averaged());
    double alone = 0;
    double inSelfPlay = 0;
    for (int turn = 0; turn < kTurns; ++turn) {
      alone += inferenceRate(*tower, tower->preferredBatchSize());
      inSelfPlay += evaluationsInSelfPlay(*tower);
    }
    rates.emplace_back("resnet_positions", std::round(alone / kTurns));
    rates.emplace_back("resnet_selfplay_evaluations", std::round(inSelfPlay / kTurns));
    rates.emplace_back("resnet_learned_samples", learnerRate(spec, 1));
    rates.emplace_back("resnet_learned_samples_two_threads", learnerRate(spec, 2));
    return {.kernels = std::string(availableKernels().front().name),
            .cores = availableCores(),
            .rates = rates,
            .signature = benchSignature()};
  }

 private:
  double baselineRate() {
    const auto baseline = Baseline::create(game_, 1 << 20);
    return rateOf([&] {
      baseline->clear();
      std::uint64_t nodes = 0;
      for (const Position& position : positions_)
        nodes += baseline->search(position, 6, UINT64_MAX, {}).nodes;
      return nodes;
    });
  }

  double inferenceRate(const Net& net, std::size_t batchSize) {
    std::vector<EvalRequest> requests(batchSize);
    std::vector<EvalRequest*> batch;
    for (EvalRequest& request : requests) {
      request.position = positions_[batch.size() % kPositions];
      request.actions = game_.legalActions(request.position);
      batch.push_back(&request);
    }
    const auto evaluator = net.evaluator(1);
    return rateOf([&] {
      evaluator->evaluate(batch);
      return batch.size();
    });
  }

  std::uint64_t searchAll(const Net& net) {
    const auto evaluator = net.evaluator(1);
    std::uint64_t nodes = 0;
    for (const Position& position : positions_) {
      searchFrom(position, search_, *evaluator);
      nodes += search_.visits();
    }
    return nodes;
  }

  double parallelSearchRate(const Net& net) {
    ParallelSearch parallel(net, 2);
    Search search(game_, {}, Search::capacityForVisits(kSearchNodes), 0, parallel.inFlight());
    return rateOf([&] {
      std::uint64_t nodes = 0;
      for (const Position& position : positions_) {
        search.reset(position);
        search.begin(kSearchNodes);
        parallel.run(search, {});
        nodes += search.visits();
      }
      return nodes;
    });
  }

  /// Plays whole generations, as a run does, so the wait for each one's last game is included.
  double selfPlayRate(const Net& net, int threads) {
    std::vector<SelfPlayer> players = makeSelfPlayers(game_, config_.selfPlay, net, threads);
    ThreadPool pool(threads);
    std::uint64_t games = 0;
    return rateOf([&] {
      GameQueue queue(config_.seed, games, config_.selfPlay.gamesPerThread * threads);
      pool.run([&](int thread) { players[thread].play(net, queue, {}); });
      GameBatch batch = queue.finished(game_);
      games += batch.games;
      const std::size_t positions = batch.samples.size();
      buffer_.add(std::move(batch.samples));
      return positions;
    });
  }

  /// The games never run out, so every batch is full, as most are in a run.
  double evaluationsInSelfPlay(const Net& net) {
    SelfPlayOptions options = config_.selfPlay;
    options.gamesPerThread = net.preferredBatchSize();
    SelfPlayer player(game_, options, net);
    GameQueue queue(config_.seed, 0, UINT64_MAX);
    const auto play = [&] {
      std::uint64_t evaluations = 0;
      player.play(CountingNet(net, evaluations), queue, {.at = now() + kSecondsEach});
      return evaluations;
    };
    return rateDuring(0, play);
  }

  /// Times how fast a trainer reads many workers' shards from disk into its replay buffer.
  double intakeRate(const Net& net) {
    const TemporaryFolder folder;
    const RunLayout run{folder / "run"};
    fs::create_directories(run.inbox());
    GameQueue queue(config_.seed, 0, kGamesInShard);
    SelfPlayer(game_, config_.selfPlay, net).play(net, queue, {});
    const GameBatch games = queue.finished(game_);
    for (std::uint64_t worker = 0; worker < kWorkers; ++worker) {
      writeShard(run.inbox(), {0, worker, 1, games.games}, runIdOf(run), games);
    }

    const auto takeAll = [&] {
      Inbox inbox(run, game_, config_.workers.maxAge, 0);
      ReplayBuffer buffer(config_.buffer);
      const std::size_t samples = config_.learner.maxSteps * config_.learner.batch;
      for (std::uint64_t generation = 1; !fs::is_empty(run.inbox()); ++generation) {
        buffer.add(inbox.take({generation, 0, UINT64_MAX, samples}).batch.samples);
      }
      inbox.sync();
      inbox.forgetUpTo(UINT64_MAX);
      return buffer.window().end;
    };
    return rateDuring(0, takeAll);
  }

  /// With a replica for each thread, as in a run.
  double learnerRate(LearnerSpec spec, int threads) {
    spec.options.replicas = threads;
    const std::unique_ptr<Learner> learner = backend_.makeLearner(spec);
    ForkJoin tasks;
    double rate = 0;
    ThreadPool(threads).run([&](int thread) {
      if (thread == 0) {
        const ScopeExit close([&] { tasks.close(); });
        rate = rateOf([&] {
          learner->takeStep(buffer_, ++step_, spec.options.rate, {}, tasks);
          return spec.options.batch;
        });
      }
      tasks.helpUntilClosed();
    });
    return rate;
  }

  const Backend& backend_;
  Config config_ = ConfigSchema(backend_.families).parse(kSettings, "bench");
  Game game_{config_.game};

  Model sparse_ = benchModel(game_);
  Search search_{game_, {}, Search::capacityForVisits(kSearchNodes)};
  ReplayBuffer buffer_{config_.buffer};
  std::vector<Position> positions_ = benchPositions(game_);
  std::uint64_t step_ = kFirstStep;
};

}  // namespace

std::string benchSignature() {
  const Game game(kDefaultGame);
  const auto net = quantisedNet(benchModel(game));
  const auto evaluator = net->evaluator(1);
  Search search(game, {}, Search::capacityForVisits(kSearchNodes));
  std::uint64_t signature = 0;
  for (const Position& position : benchPositions(game)) {
    searchFrom(position, search, *evaluator);
    for (const auto [action, share] : search.policy())
      signature = scramble(signature + action) + std::bit_cast<std::uint32_t>(share);
  }
  return fmt::format("{:016x}", signature);
}

BenchResult bench(const Backend& backend) { return Bench(backend).run(); }

Json toJson(const BenchResult& result) {
  Json rates;
  for (const auto& [stage, rate] : result.rates) rates[stage] = rate;
  return {{"kernels", result.kernels},
          {"cores", result.cores},
          {"per_second", rates},
          {"signature", result.signature}};
}

}  // namespace btz
