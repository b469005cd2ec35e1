#include "train/config/settings.h"

#include "arena/openings.h"

namespace btz {
namespace {

constexpr bool kFixedForRun = true;

Field gameField(std::string& member) {
  return {.allowed = "the name of a game",
          .assign =
              [&member](std::string_view text) {
                member = Game(text).name();
                return true;
              },
          .text = [&member] { return member; }};
}

Field precisionField(Precision& member) {
  return choiceField(
      member,
      {{"auto", Precision::Auto}, {"single", Precision::Single}, {"half", Precision::Half}});
}

}  // namespace

std::vector<Setting> settingsOf(Config& config, Families families) {
  SearchOptions& search = config.selfPlay.search;
  const auto sizeSetting = [&](const LayerSize& size, decltype(Setting::byDefault) byDefault) {
    return Setting{size.key(), byDefault, numberField(config.net.*size.field, size.range),
                   size.help, kFixedForRun};
  };
  std::vector<Setting> settings{
      {"game", kDefaultGame, gameField(config.game), "One of those that `btzero games` lists.",
       kFixedForRun},
      {"seed", "1", numberField(config.seed, kSeedRange),
       "The source of all randomness in the run.", kFixedForRun},
      {"threads", "0", numberField(config.threads, {0, kThreadsRange.most}),
       "Threads in all; 0 is one for each core."},
      {"device", "auto",
       choiceField(config.inference.device, {kDeviceNames.begin(), kDeviceNames.end()}),
       "Where LibTorch runs. auto takes a GPU if there is one, but not for a sparse net, which is "
       "always played on the CPU."},

      {"init_from", "",
       textField(config.initFrom, "a model file, a run directory, RUN@N, or shipped"),
       "A net whose weights a new run starts from, and whose `net.*` it takes. It grows to any "
       "larger sizes that are given, and its default widths follow a larger budget."},
      {"init_games", "", textField(config.initGames, "a file of game records"),
       "Games that a new run learns from before self-play starts."},
      {"init_epochs", "4", numberField(config.initEpochs, {0.01, 1000}),
       "Passes over those games; fewer if they would take over a third of `stop.seconds`."},
      {"stop.seconds", "0", numberField(config.stop.seconds, {0, 1e9}),
       "The run's total time; 0 is no limit."},
      {"stop.games", "0", numberField(config.stop.games, {0, 1e12}),
       "The run's total games; 0 is no limit."},
      {"stop.generations", "0", numberField(config.stop.generations, {0, 1e9}),
       "The run's total generations; 0 is no limit."},

      {"checkpoint.seconds", "30", numberField(config.checkpointSeconds, {0, 1e6}),
       "Time between saves; 0 saves after every generation."},

      {"snapshots.every", "0", numberField(config.snapshots.every, {0, 1e6}),
       "Generations between the best nets that are kept as RUN@N; 0 keeps those of generations 1, "
       "2, 3, 4, 6, 8, 12, 16, 24 and so on."},
      {"snapshots.keep", "40", numberField(config.snapshots.keep, {2, 100'000}),
       "The most snapshots. Past that, they are thinned where they lie closest."},

      {"log.megabytes", "20", numberField(config.logMegabytes, {1, 100'000}),
       "The most that `train.log` and its older half, `train.1.log`, hold together."},
      {"net.family", "sparse", wordField(config.net.family, namesOf(families)), "The architecture.",
       kFixedForRun},
      sizeSetting(kHiddenSize, derived::hidden),
      {"net.activation", kSquaredRelu,
       choiceField(config.net.squared, {{kSquaredRelu, true}, {kPlainRelu, false}}),
       "sparse: what follows the first layer.", kFixedForRun},
      sizeSetting(kValueHiddenSize, derived::valueHidden),
      sizeSetting(kExtraPlanesSize, "0"),
      sizeSetting(kMoveClassesSize, derived::moveClasses),
      sizeSetting(kBlocksSize, "2"),
      sizeSetting(kChannelsSize, derived::channels),

      {"search.root", "gumbel",
       choiceField(search.root, {{"gumbel", RootRule::Gumbel}, {"dirichlet", RootRule::Dirichlet}}),
       "How self-play explores: Gumbel sequential halving, or PUCT with Dirichlet noise."},
      {"search.exploration", "1.3",
       numberField(search.exploration, SearchOptions::kExplorationRange),
       "PUCT's weight on the prior."},
      {"search.first_play_reduction", "0.3",
       numberField(search.firstPlayReduction, SearchOptions::kFirstPlayReductionRange),
       "How much worse than an even position an untried move is taken to be; less in a lopsided "
       "one. A dirichlet root has none."},
      {"search.policy_temperature", "1",
       numberField(search.policyTemperature, SearchOptions::kPolicyTemperatureRange),
       "Above 1, the search's priors are more even than the net's."},
      {"search.repeat_share", "0",
       numberField(search.repeatShare, SearchOptions::kRepeatShareRange),
       "A move that PUCT chooses is taken for this share of its visits more, which saves time in "
       "searches of a thousand nodes and more."},
      {"search.transpositions", "true", switchField(search.transpositions),
       "Lines that reach the same position share what is known of it."},
      {"search.reuse", "true", switchField(search.reuse),
       "What lies under a played move is kept for the next search."},
      {"search.look_ahead", "true", switchField(search.lookAhead),
       "Self-play and the gate use the game's hand-written look ahead, which sees short forced "
       "wins. If not, they know only the rules."},
      {"search.gumbel_moves", "10", numberField(search.gumbelMoves, {1, kMaxLegalActions}),
       "gumbel: moves that enter the first round."},
      {"search.gumbel_value_scale", "0.5", numberField(search.gumbelValueScale, {0, 100}),
       "gumbel: how far values outweigh priors."},
      {"search.dirichlet_alpha", "1", numberField(search.dirichletAlpha, {0.01, 100}),
       "dirichlet: the lower, the fewer moves the noise falls on."},
      {"search.dirichlet_share", "0.45", numberField(search.dirichletShare, {0, 1}),
       "dirichlet: the share of noise in the root's priors."},

      {"selfplay.simulations", derived::simulations,
       numberField(config.selfPlay.simulations, {2, 100'000}),
       "Simulations for each move, reused ones included."},
      {"selfplay.games_per_thread", derived::gamesPerThread,
       numberField(config.selfPlay.gamesPerThread, {1, 100'000}),
       "Games in a generation, for each thread. A run that is limited by time alone plays more "
       "rather than wait for the learner."},
      {"selfplay.batch", "0", numberField(config.selfPlay.batchSize, {0, 4096}),
       "Games that a thread plays at once, to evaluate their leaves together; 0 is what suits the "
       "net."},
      {"selfplay.opening_plies", derived::openingPlies,
       numberField(config.selfPlay.openingPlies, kOpeningPliesRange),
       "A game begins with up to this many random plies. `auto` is 12, and more on a board of over "
       "64 squares."},
      {"selfplay.even_plies", "12", numberField(config.selfPlay.evenPlies, kOpeningPliesRange),
       "The first so many of those plies are drawn evenly, and the others from the net's policy."},
      {"selfplay.openings", "", textField(config.openings, "a book of openings"),
       "Games begin in its positions, and not with random plies. So do the gate's."},
      {"selfplay.restarts", "3", numberField(config.selfPlay.restarts, {0, 100}),
       "How often a finished game is taken back to a position that was still close, and played out "
       "again after a random move. It all counts as one game."},

      {"selfplay.temperature", "1", numberField(config.selfPlay.temperature, {0, 100}),
       "dirichlet: early moves are drawn by visits^(1/temperature); 0 plays the best."},
      {"selfplay.temperature_plies", "16",
       numberField(config.selfPlay.temperaturePlies, {0, kMaxGamePlies}),
       "dirichlet: the plies for which the temperature holds."},
      {"selfplay.value_lambda", "0.93", numberField(config.selfPlay.valueLambda, {0, 1}),
       "The value target, as TD(lambda): 1 is the game's result, 0 the search's value."},
      {"selfplay.evaluator", "auto",
       choiceField(
           config.inference.batching,
           {{"auto", Batching::Auto}, {"own", Batching::Own}, {"shared", Batching::Shared}}),
       "For a net that LibTorch plays: each thread runs its own batches, or all feed one more "
       "thread that joins them. auto shares on a GPU. A worker on a CPU never shares."},
      {"selfplay.precision", "auto", precisionField(config.inference.precision),
       "For a net that LibTorch plays. half is float16 on a GPU and bfloat16 on a CPU; auto takes "
       "it where the hardware has it."},
      {"selfplay.local", "true", switchField(config.playsLocally),
       "The trainer plays games itself. If not, all come from `btzero selfplay`."},

      {"workers.cores", "0", numberField(config.workers.cores, {0, 1e7}),
       "The cores that workers will bring in all. Defaults that follow the budget count them."},
      {"workers.backlog", "8", numberField(config.workers.backlog, {1, 1000}),
       "A worker pauses while this many of its shards have not been taken."},
      {"workers.max_age", "50", numberField(config.workers.maxAge, {0, 1e9}),
       "Games are dropped if the best net has changed more often than this since theirs."},
      {"workers.min_reuse", "1", numberField(config.workers.minReuse, {0.01, 1000}),
       "A generation takes in no more positions from workers than it can learn this many samples "
       "for."},

      {"buffer.capacity", "8000000", numberField(config.buffer.capacity, {1, 1e9}),
       "The most positions in the window. Each takes about 50 bytes."},
      {"buffer.window", "0.15", numberField(config.buffer.window, {0, 1}),
       "The newest share of all positions that is learned from."},
      {"buffer.min_window", "20000", numberField(config.buffer.minWindow, {1, 1e9}),
       "The window is at least this many positions, once there are as many."},
      {"buffer.max_reuse", derived::maxReuse, numberField(config.buffer.maxReuse, {0.01, 1000}),
       "The most samples learned for each position played, over the whole run."},
      {"buffer.mirror", "true", switchField(config.buffer.mirror),
       "Mirror half of the samples left to right, if the game has that symmetry."},

      {"learner.optimiser", "shampoo",
       choiceField(config.learner.optimiser, {{"shampoo", OptimiserKind::Shampoo},
                                              {"muon", OptimiserKind::Muon},
                                              {"adamw", OptimiserKind::AdamW},
                                              {"sgd", OptimiserKind::Sgd}}),
       "shampoo and muon leave biases and thin layers to AdamW; shampoo leaves layers of over 1024 "
       "inputs to Muon.",
       kFixedForRun},
      {"learner.batch", derived::batch, numberField(config.learner.batch, {2, 65'536}),
       "Samples in a step."},
      {"learner.replicas", derived::replicas, numberField(config.learner.replicas, kThreadsRange),
       "On a CPU, the parts of a batch whose gradients can be worked out at the same time."},
      {"learner.max_steps", derived::maxSteps, numberField(config.learner.maxSteps, {1, 1e6}),
       "The most steps in a generation."},
      {"learner.rate", derived::rate, numberField(config.learner.rate, {0, 10}),
       "The learning rate at its peak."},
      {"learner.schedule", "linear",
       choiceField(config.learner.schedule, {{"linear", Schedule::Linear},
                                             {"cosine", Schedule::Cosine},
                                             {"step", Schedule::Step},
                                             {"constant", Schedule::Constant}}),
       "How the rate falls as the budget runs out."},
      {"learner.warmup_steps", "10", numberField(config.learner.warmupSteps, {0, 1e9}),
       "Steps over which the rate rises to its peak."},
      {"learner.decay_from", "0.5", numberField(config.learner.decayFrom, {0, 0.99}),
       "The share of the budget after which the rate falls."},
      {"learner.final_rate", "0.05", numberField(config.learner.finalRate, {0, 1}),
       "The rate at the end, as a share of the peak."},
      {"learner.drops", "2", numberField(config.learner.drops, {1, 1000}),
       "step: how often the rate drops, each time by the same factor. The drops are evenly spaced, "
       "from `learner.decay_from` on."},
      {"learner.momentum", "0.85", numberField(config.learner.momentum, {0, 0.999}),
       "Momentum; for AdamW, its first beta."},
      {"learner.weight_decay", derived::weightDecay,
       numberField(config.learner.weightDecay, {0, 10}),
       "Each step shrinks matrices and kernels by this times the rate."},
      {"learner.value_weight", "4", numberField(config.learner.valueWeight, {0, 100}),
       "The weight of the value loss, the policy's being 1."},
      {"learner.average_steps", "12", numberField(config.learner.averageSteps, {1, 1e6}),
       "Candidates are a moving average of the weights over about this many steps; 1 is none."},
      {"learner.derived_planes", "true", switchField(config.learner.derivedPlanes),
       "The net reads the planes that the game works out, such as attacked pawns. If not, their "
       "weights are held at 0, and by default it has no move classes."},
      {"learner.mirror_tie", "true", switchField(config.learner.mirrorTie),
       "sparse: with `buffer.mirror`, a new net's units come in pairs that are each other's mirror "
       "images. A net that was trained without this goes on without it."},
      {"learner.precision", "auto", precisionField(config.learner.precision),
       "On a CPU, half is bfloat16 for Shampoo's matrix products and for the rows that a sparse "
       "net's gradient reads, and rounds that net's smallest gradients up or to 0. On a GPU it is "
       "TF32 for convolutions. auto takes it for Shampoo only where the hardware has it, and for "
       "the rest always."},
      {"learner.threads", "0", numberField(config.learner.threads, {0, kThreadsRange.most}),
       "How many of `threads` may learn; 0 is all. It changes no result of a run budgeted in "
       "games."},

      {"gate.mode", "sprt",
       choiceField(config.gate.mode,
                   {{"sprt", GateMode::Sprt}, {"fixed", GateMode::Fixed}, {"off", GateMode::Off}}),
       "How a candidate wins its place as the best net."},
      {"gate.every", "1", numberField(config.gate.every, {1, 1e6}),
       "Generations between candidates. The last generation always gives one."},
      {"gate.games", "200", numberField(config.gate.games, {2, 100'000}),
       "fixed: games in the match. sprt: the most games. Rounded up to whole pairs."},
      {"gate.nodes", "4", numberField(config.gate.nodes, {1, 100'000}), "Nodes for each move."},
      {"gate.opening_plies", "4", numberField(config.gate.openingPlies, kOpeningPliesRange),
       "Random plies in each opening."},
      {"gate.score", "0.55", numberField(config.gate.score, {0, 1}),
       "fixed: the score that a candidate must reach."},
      {"gate.elo_margin", "100", numberField(config.gate.eloMargin, {1, 1000}),
       "sprt: tells a candidate that is this much worse from one that is as good."},
      {"gate.error_rate", "0.05", numberField(config.gate.errorRate, {0.001, 0.4}),
       "sprt: how often it may mistake the one for the other."},
      {"gate.fallback", "true", switchField(config.gate.fallback),
       "sprt: check the best net against an earlier one, so that it cannot decline in small "
       "steps."},

      {"exact.positions", "0", numberField(config.exactPositions, {0, 10'000}),
       "Solve this many positions at the start, and log how often the best net is right in them."},
  };
  for (const LayerSize& size : kLayerSizes) {
    if (std::ranges::count(settings, size.key(), &Setting::key) > 0) continue;
    settings.insert(std::ranges::find(settings, kBlocksSize.key(), &Setting::key),
                    sizeSetting(size, size.implied));
  }
  return settings;
}

}  // namespace btz
