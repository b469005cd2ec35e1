#include <iostream>

#include <nlohmann/json.hpp>

#include "alphabeta/baseline.h"
#include "cli/commands.h"
#include "cli/torch_backend.h"
#include "core/perft.h"
#include "io/temporary_folder.h"
#include "mcts/team_search.h"
#include "nn/sparse/quantised_net.h"
#include "train/config/schema.h"
#include "train/replay_buffer.h"
#include "train/self_players.h"
#include "train/workers/bulletin.h"
#include "train/workers/inbox.h"

namespace btz {
namespace {

constexpr double kSecondsEach = 0.5;
/// Rates that are compared take turns, so that a change in the machine's pace affects both.
constexpr int kTurns = 4;
constexpr std::uint32_t kSearchNodes = 10'000;
constexpr std::size_t kPositions = 20;
constexpr std::uint64_t kWorkers = 256;
constexpr std::uint64_t kGamesInShard = 48;
/// Pinned, so that figures stay comparable when the defaults are tuned.
constexpr const char* kSettings =
    "{device: cpu, net: {hidden: 256, value_hidden: 32}, selfplay: {simulations: 128, "
    "opening_plies: 6, games_per_thread: 20},"
    " learner: {batch: 1024, rate: 0.005}}";
/// Far enough into a run that the optimiser has its usual share of the work.
constexpr std::uint64_t kFirstStep = 1000;

/// Repeats `work`, which returns how many things it did, and gives those things a second.
double rateOf(const std::function<std::uint64_t()>& work) {
  work();
  const Stopwatch watch;
  std::uint64_t done = 0;
  while (watch.seconds() < kSecondsEach) done += work();
  return std::round(static_cast<double>(done) / watch.seconds());
}

class CountingNet final : public Net, public Evaluator {
 public:
  CountingNet(const Net& net, std::uint64_t& evaluations) : net_(net), evaluations_(evaluations) {}

  [[nodiscard]] std::unique_ptr<Evaluator> evaluator(int slots) const override {
    auto counting = std::make_unique<CountingNet>(net_, evaluations_);
    counting->evaluator_ = net_.evaluator(slots);
    return counting;
  }
  [[nodiscard]] int bestBatch() const override { return net_.bestBatch(); }

  void evaluate(std::span<EvalRequest* const> batch) override {
    evaluator_->evaluate(batch);
    evaluations_ += batch.size();
  }

 private:
  const Net& net_;
  std::uint64_t& evaluations_;
  std::unique_ptr<Evaluator> evaluator_;
};

/// Fixed work on 8x8, with nets of random weights.
class Bench {
 public:
  Bench() {
    Random random(1);
    for (Position position = game_.start(); positions_.size() < kPositions;) {
      positions_.push_back(position);
      const ActionList legal = game_.legalActions(position);
      position = game_.after(position, legal[random.below(legal.size())]);
    }
  }

  nlohmann::ordered_json run() {
    nlohmann::ordered_json results;
    results["perft_leaves"] = rateOf([&] { return perft(game_, game_.start(), 6); });
    results["baseline_nodes"] = baselineRate();
    for (const Kernels& kernels : availableKernels()) {
      results[fmt::format("sparse_positions_{}", kernels.name)] =
          inferenceRate(QuantisedNet(sparse_, kernels), kPositions);
    }
    const QuantisedNet net(sparse_);
    results["search_nodes"] = rateOf([&] { return searchAll(net); });
    results["search_nodes_two_threads"] = teamSearchRate(net);
    results["selfplay_positions"] = selfPlayRate(net, 1);
    results["selfplay_positions_all_cores"] = selfPlayRate(net, availableCores());
    results["sparse_learned_samples"] =
        learningRate(*backend_.makeLearner(config_), config_.learner.batch);
    results["shard_positions_taken"] = intakeRate(net);

    Config resnet = config_;
    resnet.net.family = "resnet";
    const auto learner = backend_.makeLearner(resnet);
    const auto tower = backend_.makeNet(learner->averaged());
    double alone = 0;
    double inSelfPlay = 0;
    for (int turn = 0; turn < kTurns; ++turn) {
      alone += inferenceRate(*tower, tower->bestBatch());
      inSelfPlay += evaluationsInSelfPlay(*tower);
    }
    results["resnet_positions"] = std::round(alone / kTurns);
    results["resnet_selfplay_evaluations"] = std::round(inSelfPlay / kTurns);
    results["resnet_learned_samples"] = learningRate(*learner, 256);
    return {{"kernels", availableKernels().front().name},
            {"cores", availableCores()},
            {"per_second", results},
            {"signature", fmt::format("{:016x}", signature_)}};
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

  /// Also takes the signature, which any change to what the search or the inference does will
  /// alter.
  std::uint64_t searchAll(const Net& net) {
    const auto evaluator = net.evaluator(1);
    std::uint64_t nodes = 0;
    signature_ = 0;
    for (const Position& position : positions_) {
      search_.reset(position);
      search_.begin(kSearchNodes);
      runSearches(std::array{&search_}, *evaluator);
      nodes += search_.visits();
      for (const auto [action, share] : search_.policy()) {
        signature_ = scramble(signature_ + action) + std::bit_cast<std::uint32_t>(share);
      }
    }
    return nodes;
  }

  double teamSearchRate(const Net& net) {
    TeamSearch team(net, 2);
    Search search(game_, {}, Search::capacityForVisits(kSearchNodes), 0, team.lanes());
    return rateOf([&] {
      std::uint64_t nodes = 0;
      for (const Position& position : positions_) {
        search.reset(position);
        search.begin(kSearchNodes);
        team.run(search, {});
        nodes += search.visits();
      }
      return nodes;
    });
  }

  /// In generations, as a run plays, so the wait for each one's last game counts.
  double selfPlayRate(const Net& net, int threads) {
    Config config = config_;
    config.threads = threads;
    std::vector<SelfPlayer> players = selfPlayersFor(config, net);
    ThreadTeam team(threads);
    std::uint64_t games = 0;
    return rateOf([&] {
      GameDealer dealer(config.seed, games, gamesInGeneration(config));
      team.run([&](int thread) { players[thread].play(net, dealer, {}); });
      Harvest harvest = dealer.harvest(game_);
      games += harvest.games;
      const std::size_t positions = harvest.samples.size();
      buffer_.add(std::move(harvest.samples));
      return positions;
    });
  }

  /// With all tables in play, as they are but for a generation's last games.
  double evaluationsInSelfPlay(const Net& net) {
    std::uint64_t evaluations = 0;
    SelfPlayer player(game_, config_.search, config_.selfPlay, net.bestBatch());
    GameDealer dealer(config_.seed, 0, UINT64_MAX);
    const Stopwatch watch;
    player.play(CountingNet(net, evaluations), dealer, {.at = now() + kSecondsEach});
    return static_cast<double>(evaluations) / watch.seconds();
  }

  /// From one shard of each of many workers to the replay buffer, through the temporary folder.
  double intakeRate(const Net& net) {
    const TemporaryFolder folder;
    const RunLayout run{folder / "run"};
    fs::create_directories(run.inbox());
    GameDealer dealer(config_.seed, 0, kGamesInShard);
    SelfPlayer(game_, config_.search, config_.selfPlay, 1).play(net, dealer, {});
    const Harvest games = dealer.harvest(game_);
    for (std::uint64_t worker = 0; worker < kWorkers; ++worker) {
      writeShard(run.inbox(), {0, worker, 1, games.games}, runIdOf(run), games);
    }

    const Stopwatch watch;
    Inbox inbox(run, config_, 0);
    ReplayBuffer buffer(config_.buffer);
    for (Progress totals; !fs::is_empty(run.inbox());) {
      Harvest harvest{.samples = SampleBlock(game_)};
      ++totals.generation;
      inbox.takeInto(harvest, UINT64_MAX, totals);
      buffer.add(std::move(harvest.samples));
    }
    inbox.sync();
    inbox.forgetUpTo(UINT64_MAX);
    return std::round(static_cast<double>(buffer.window().end) / watch.seconds());
  }

  double learningRate(Learner& learner, int batchSize) {
    Batch batch(game_);
    std::uint64_t step = kFirstStep;
    return rateOf([&] {
      buffer_.fill(batch, batchSize, buffer_.window(), Random(++step));
      learner.learn(batch, step, config_.learner.rate);
      return batchSize;
    });
  }

  Config config_ = ConfigSchema(architectureFamilies()).parse(kSettings, "bench");
  Game game_{config_.game};
  Backend backend_ = torchBackend(config_);
  Model sparse_ = randomSparseModel(game_, config_.net.hidden, config_.net.valueHidden, 1);
  Search search_{game_, {}, Search::capacityForVisits(kSearchNodes)};
  ReplayBuffer buffer_{config_.buffer};
  std::vector<Position> positions_;
  std::uint64_t signature_ = 0;
};

}  // namespace

void runBench(const BenchArguments& arguments) {
  const nlohmann::ordered_json results = Bench().run();
  if (arguments.json) {
    std::cout << results.dump() << '\n';
    return;
  }
  for (const auto& [stage, rate] : results["per_second"].items()) {
    std::cout << fmt::format("{:<30}{:>12.0f} a second\n", stage, rate.get<double>());
  }
  std::cout << fmt::format("{:<30}{}\n", "cores", results["cores"].get<int>());
  for (const char* key : {"kernels", "signature"}) {
    std::cout << fmt::format("{:<30}{}\n", key, results[key].get<std::string>());
  }
}

}  // namespace btz
