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

HeldOutScore scoreOf(const Net& net, const Game& game,
                     std::span<const RecordedGame* const> heldOut) {
  const std::unique_ptr<Evaluator> evaluator = net.evaluator(1);
  HeldOutScore score{.games = static_cast<int>(heldOut.size())};
  for (const RecordedGame* recorded : heldOut) {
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

void suitToRecords(LearnerSpec& spec, double samplesToLearn, int threads) {
  LearnerOptions& learner = spec.options;
  const double fitting = std::max<double>(kSmallestBatch, samplesToLearn / kFewestSteps);
  learner.batch = static_cast<int>(std::min<double>(learner.batch, fitting));
  // No thread has games to play meanwhile.
  learner.replicas = std::clamp(learner.batch / spec.family.samplesPerReplica, 1, threads);
  learner.valueWeight *= kValueWeightShare;
}

}  // namespace

Pretrained pretrain(const RecordedGames& games, const std::optional<Model>& start, LearnerSpec spec,
                    const PretrainingOptions& options, const Backend& backend) {
  const std::set<std::uint64_t> keys = heldOutKeys(games);
  std::vector<const RecordedGame*> heldOut;
  SampleBlock samples(games.game);
  for (const RecordedGame& game : games.games) {
    if (keys.contains(game.line.hash())) {
      heldOut.push_back(&game);
    } else {
      game.addSamples(games.game, samples);
    }
  }
  const std::uint64_t positions = samples.size();
  const double samplesToLearn = options.epochs * static_cast<double>(positions);
  ReplayBuffer buffer({.capacity = UINT64_MAX, .window = 1, .mirror = options.mirror});
  buffer.add(std::move(samples));
  suitToRecords(spec, samplesToLearn, options.threads);
  const std::unique_ptr<Learner> learner = backend.makeLearner(spec);
  if (start) learner->growFrom(*start);

  const double stepsDue = samplesToLearn / spec.options.batch;
  std::uint64_t steps = 0;
  ThreadPool pool(options.threads);
  learnWhilePlaying(pool, 0, nullptr, [&](ForkJoin& threads) {
    const Deadline deadline{.at = now() + options.seconds, .flag = &options.interrupt};
    for (const Stopwatch watch; options.shareDone < 1;) {
      const double rate = learningRate(spec.options, steps + 1, options.shareDone);
      if (!learner->takeStep(buffer, steps + 1, rate, deadline, threads)) break;
      options.shareDone =
          std::max(static_cast<double>(++steps) / stepsDue, watch.seconds() / options.seconds);
    }
  });

  Pretrained learned{
      .model = learner->averaged(),
      .positions = positions,
      .epochs = static_cast<double>(steps * spec.options.batch) / static_cast<double>(positions)};
  if (!allFinite(learned.model.weights)) throw Divergence();
  if (!options.interrupt)
    learned.heldOut = scoreOf(*backend.netMaker()(learned.model), spec.game, heldOut);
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
