#include "train/pretraining.h"

#include <set>

#include <fmt/format.h>

#include "train/scheduler.h"

namespace btz {
namespace {

constexpr std::size_t kGamesForEachHeldOut = 20;
constexpr std::size_t kMostHeldOut = 1000;
/// Few games get a smaller batch, so that there are at least this many steps.
constexpr double kFewestSteps = 300;
constexpr int kSmallestBatch = 32;
/// All positions of a game have its one result, which a net soon knows by heart.
constexpr double kValueWeightShare = 0.1;

/// Games are held out by a hash of their moves, so that a copy of one is not learned from either.
std::set<std::uint64_t> heldOutKeys(const RecordedGames& games) {
  std::set<std::uint64_t> keys;
  for (const RecordedGame& game : games.games) keys.insert(game.line.hash());
  const std::size_t wanted = std::clamp<std::size_t>(keys.size() / kGamesForEachHeldOut,
                                                     keys.size() > 1 ? 1 : 0, kMostHeldOut);
  return {keys.begin(), std::next(keys.begin(), static_cast<std::ptrdiff_t>(wanted))};
}

}  // namespace

Pretraining::Pretraining(const RecordedGames& games, LearnerSpec spec, const Options& options)
    : spec_(std::move(spec)),
      options_(options),
      buffer_({.capacity = UINT64_MAX, .window = 1, .mirror = options.mirror}) {
  const std::set<std::uint64_t> keys = heldOutKeys(games);
  SampleBlock samples(games.game);
  for (const RecordedGame& game : games.games) {
    if (keys.contains(game.line.hash())) {
      heldOut_.push_back(&game);
    } else {
      game.addSamples(games.game, samples);
    }
  }
  LearnerOptions& learner = spec_.options;
  const double fitting = options.epochs * static_cast<double>(samples.size()) / kFewestSteps;
  learner.batch =
      static_cast<int>(std::min<double>(learner.batch, std::max<double>(kSmallestBatch, fitting)));
  // No thread has games to play meanwhile.
  learner.replicas = std::clamp(learner.batch / spec_.family.samplesPerReplica, 1, options.threads);
  learner.valueWeight *= kValueWeightShare;
  buffer_.add(std::move(samples));
}

std::uint64_t Pretraining::takeSteps(Learner& learner, const std::atomic<bool>& interrupt,
                                     ForkJoin& threads) {
  const double due =
      options_.epochs * static_cast<double>(buffer_.window().size()) / spec_.options.batch;
  const Deadline deadline{.at = now() + options_.seconds, .flag = &interrupt};
  std::uint64_t steps = 0;
  for (const Stopwatch watch; shareDone_ < 1;) {
    const double rate = learningRate(spec_.options, steps + 1, shareDone_);
    if (!learner.takeStep(buffer_, steps + 1, rate, deadline, threads)) break;
    shareDone_ = std::max(static_cast<double>(++steps) / due, watch.seconds() / options_.seconds);
  }
  return steps;
}

HeldOutScore Pretraining::scoreOf(const Net& net) const {
  const Game& game = spec_.game;
  const std::unique_ptr<Evaluator> evaluator = net.evaluator(1);
  HeldOutScore score{.games = static_cast<int>(heldOut_.size())};
  for (const RecordedGame* recorded : heldOut_) {
    const std::vector<Action>& played = recorded->line.actions();
    std::vector<EvalRequest> requests(played.size());
    std::vector<EvalRequest*> batch;
    Position position = recorded->line.start();
    for (EvalRequest& request : requests) {
      request.position = position;
      request.actions = game.legalActions(position);
      position = game.after(position, played[batch.size()]);
      batch.push_back(&request);
    }
    evaluator->evaluate(batch);
    for (std::size_t ply = 0; const EvalRequest& request : requests) {
      const auto priors = std::span(request.priors).first(request.actions.size());
      const Action first = request.actions[std::ranges::max_element(priors) - priors.begin()];
      ++score.moves;
      score.predicted += first == played[ply++] ? 1 : 0;
      score.byChance += 1.0 / static_cast<double>(priors.size());
    }
  }
  return score;
}

Pretrained Pretraining::run(const Backend& backend, const std::optional<Model>& start,
                            const std::atomic<bool>& interrupt) {
  const std::unique_ptr<Learner> learner = backend.makeLearner(spec_);
  if (start) learner->growFrom(*start);
  ThreadPool pool(options_.threads);
  std::uint64_t steps = 0;
  learnWhilePlaying(pool, 0, nullptr,
                    [&](ForkJoin& threads) { steps = takeSteps(*learner, interrupt, threads); });

  const std::uint64_t positions = buffer_.window().size();
  Pretrained learned{
      .model = learner->averaged(),
      .positions = positions,
      .epochs = static_cast<double>(steps * spec_.options.batch) / static_cast<double>(positions)};
  if (!allFinite(learned.model.weights)) throw Divergence();
  if (!interrupt) learned.heldOut = scoreOf(*backend.netMaker()(learned.model));
  return learned;
}

std::string describe(const Pretrained& learned) {
  const auto [games, moves, predicted, byChance] = learned.heldOut;
  const std::string text = fmt::format("Learned from {} positions, {:.1f} times each. ",
                                       learned.positions, learned.epochs);
  if (moves == 0) return text + "There was no other game to hold out.";
  return text + fmt::format(
                    "The net predicts {} of the {} moves of {} held-out games: {:.1f}%, where "
                    "chance gives {:.1f}%.",
                    predicted, moves, games, 100.0 * predicted / moves, 100 * byChance / moves);
}

nlohmann::ordered_json toJson(const RecordedGames& games, const Pretrained& learned) {
  return {{"games", games.games.size()},
          {"broken", games.broken},
          {"of_other_games", games.ofOtherGames},
          {"without_result", games.withoutResult},
          {"forfeited", games.forfeited},
          {"positions", learned.positions},
          {"epochs", learned.epochs},
          {"held_out_games", learned.heldOut.games},
          {"held_out_moves", learned.heldOut.moves},
          {"predicted_moves", learned.heldOut.predicted}};
}

}  // namespace btz
