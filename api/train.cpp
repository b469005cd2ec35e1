#include "api/train.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "api/common/train_progress.h"
#include "base/input_error.h"
#include "base/machine.h"
#include "base/system/log.h"
#include "base/text.h"
#include "storage/config_file.h"
#include "storage/starts.h"
#include "train/config/memory_estimate.h"
#include "train/config/renamed_keys.h"

namespace btz {
namespace {

/// Each step frees and takes again the same few megabytes. Left to itself, glibc hands them back
/// to the system in between, and the page faults slow the learner.
void keepFreedMemory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

bool namesRun(const std::string& name) {
  return !name.empty() && !shippedConfig(name) && isRun(name);
}

/// Nothing unless the options name a snapshot, or a run and another folder for it.
std::optional<BranchPoint> branchPointOf(const TrainOptions& options) {
  const std::string& name = options.config;
  // With a net to start from, a run gives only its config.
  if (options.startsAfresh || std::ranges::count(options.overrides, "init_from", keyOf) > 0)
    return std::nullopt;
  if (namesRun(name)) {
    if (!options.out || areOneFile(name, *options.out)) return std::nullopt;
    return BranchPoint{.parent = {name}};
  }
  const std::size_t at = name.rfind('@');
  if (at == 0 || at == std::string::npos || isReachable(name) || !isRun(name.substr(0, at)))
    return std::nullopt;
  if (!options.out) throw InputError("a branch of {} needs a folder; name one with --out", name);
  return BranchPoint{.parent = {name.substr(0, at)}, .snapshot = name.substr(at + 1)};
}

struct Request {
  Config config;
  /// Set if a branch is yet to be made.
  std::optional<BranchPoint> branch;
};

Request requestOf(const TrainOptions& options, const ConfigSchema& schema) {
  const auto configOf = [&](const RunLayout& run) {
    return readRunConfig(run, schema, options.overrides);
  };
  if (const std::optional<BranchPoint> point = branchPointOf(options)) {
    // What the parent has done since is nothing to a branch that exists.
    const RunLayout run{options.out.value_or("")};
    if (hasBranched(run, *point)) return {.config = configOf(run)};
    return {.config = configOf(point->parent), .branch = point};
  }
  if (namesRun(options.config)) return {.config = configOf({options.config})};
  return {.config = schema.parse(findConfig(options.config), options.overrides)};
}

void requireRunnable(const Config& config, const Backend& backend) {
  const Family& family = familyOf(backend.families, config.net);
  requireRoom(config, family, availableMemoryBytes());
  family.requireUsable();
}

/// Learns from `init_games`, and makes the result the run's first net. False after an interrupt.
bool learnFromRecords(RunDirectory& directory, const RecordedGames& games, const Backend& backend,
                      Monitor& monitor) {
  const Config& config = directory.config();
  logInfo("{}: {}.", config.initGames, describe(games));
  std::atomic<double> shareDone = 0;
  const ShownStatus shown(monitor,
                          [&] { return Status{shareDone, "learning from the recorded games"}; });
  const PretrainingOptions options{
      .epochs = config.initEpochs,
      .mirror = config.buffer.mirror,
      .seconds = config.stop.seconds > 0 ? config.stop.seconds / 3 : kForever,
      .threads = config.threads,
      .interrupt = monitor.interrupt(),
      .shareDone = shareDone};
  const LearnerSpec spec = config.learnerSpec(familyOf(backend.families, config.net));
  Pretrained learned = pretrain(games, directory.start().initialNet, spec, options, backend);
  if (monitor.interrupt()) return false;
  logInfo("{}", describe(learned));
  directory.setPretrained(games, std::move(learned));
  return true;
}

TrainResult trainIn(RunDirectory& directory, double started, const Backend& backend,
                    Monitor& monitor, const Trainer::Observer& observe) {
  TrainResult result{.config = directory.config(), .run = directory.layout()};
  if (const auto& initial = directory.start().initialNet) {
    const auto sizeText = familyOf(backend.families, result.config.net).sizeText;
    if (const std::string before = sizeText(initial->architecture);
        before != sizeText(result.config.net))
      logInfo("The net of init_from grows from {} to {}.", before, sizeText(result.config.net));
  }
  if (const auto games = directory.takeInitialGames()) {
    if (!learnFromRecords(directory, *games, backend, monitor)) return result;
    if (const double budget = result.config.stop.seconds;
        budget > 0 && now() - started > budget / 2)
      logWarning("init_games has taken {:.1f} s of the {:g} s, which leaves little for self-play.",
                 now() - started, budget);
  }
  Trainer trainer(directory, backend, started);
  announceStart(directory, trainer.totals());
  TrainProgress progress(directory.config().stop, trainer.totals());
  const ShownStatus shown(monitor, [&] { return Status{.text = progress.status()}; });
  std::uint64_t savedBest = trainer.totals().resultGeneration();
  result.completed = trainer.train(monitor.interrupt(), [&](const Generation& generation) {
    logDetail(progress.observe(generation));
    if (!observe) return;
    if (const auto best = generation.totals.resultGeneration();
        std::exchange(savedBest, best) != best)
      directory.saveBest(trainer.result().model);
    observe(generation);
  });
  result.totals = trainer.totals();
  result.best = trainer.result().net;
  if (result.completed) warnIfNothingWasTrained(result.config, result.totals);
  if (result.completed && directory.branch() &&
      result.totals.generation == directory.startGeneration())
    logWarning(
        "The copy has spent its budget. To train it further, --set a higher stop.seconds, "
        "stop.games or stop.generations.");
  return result;
}

}  // namespace

fs::path runDirectoryOf(const TrainOptions& options) {
  if (options.out) return *options.out;
  if (namesRun(options.config)) return options.config;
  fs::path root = "runs" / fs::path(options.config).stem();
  if (isRun(options.config)) {
    logWarning(
        "{0} is taken as the shipped config. To resume the run of that name: btzero train ./{0}",
        options.config);
  }
  const RunLayout owner{fs::absolute(options.config).parent_path()};
  if (isRun(owner.root) && areOneFile(owner.config(), options.config) &&
      !areOneFile(owner.root, root)) {
    logWarning(
        "This trains {} in {}. To resume the run that this config belongs to: btzero train {}",
        isRun(root) ? "another run" : "a new run", root.string(),
        shellWord(fs::proximate(owner.root).string()));
  }
  return root;
}

Config askedConfig(const TrainOptions& options, const Backend& backend) {
  return requestOf(options, ConfigSchema(backend.families, backend.chooseDevice)).config;
}

Config resolveConfig(const TrainOptions& options, const Backend& backend) {
  const ConfigSchema schema(backend.families, backend.chooseDevice);
  const Request asked = requestOf(options, schema);
  const RunLayout run{runDirectoryOf(options)};
  // Only a warning, since the config may be meant for another folder, or another machine.
  const auto warnIfRefused = [](const auto& step) {
    try {
      step();
    } catch (const InputError& error) {
      logWarning("A real run would be refused: {}", error.what());
    }
  };
  std::optional<RunStart> resumed;
  warnIfRefused([&] {
    requireRunOrEmpty(run);
    resumed = asked.branch ? branchStart(run, *asked.branch, asked.config, schema)
                           : resumedRunStart(run, asked.config, schema);
  });
  Config config = resumed ? resumed->config : newRunStart(asked.config, schema).config;
  warnIfRefused([&] { requireRunnable(config, backend); });
  return config;
}

NewRun resolveNewRun(const TrainOptions& options, const Backend& backend) {
  const ConfigSchema schema(backend.families, backend.chooseDevice);
  const RunStart start = newRunStart(requestOf(options, schema).config, schema);
  requireRunnable(start.config, backend);
  return {.config = start.config, .inputs = hashesOfInputs(start)};
}

TrainResult train(const TrainOptions& options, const Backend& backend, Monitor& monitor,
                  const Trainer::Observer& observe) {
  const double started = now();
  const ConfigSchema schema(backend.families, backend.chooseDevice);
  const auto [asked, branch] = requestOf(options, schema);
  requireRunnable(asked, backend);
  backend.chooseDevice(asked.inference.device);
  const RunLayout own{runDirectoryOf(options)};
  if (areOneFile(options.config, own.resolvedConfig())) {
    throw InputError("each start replaces {}; give a copy of it, or edit {} and give the run",
                     options.config, own.config().string());
  }
  // From this first call on, an interrupt waits for the run to be saved.
  monitor.interrupt();
  keepFreedMemory();

  std::optional<LogFile> log;
  try {
    RunDirectory directory(
        own.root, asked, schema,
        [&](const RunLayout& run, const Config& config) {
          log.emplace(run.log(), config.logMegabytes);
        },
        branch);
    // Again, since the net's shape may have come from the run or from init_from.
    requireRunnable(directory.config(), backend);
    recordStart(directory, options.command, backend);
    return trainIn(directory, started, backend, monitor, observe);
  } catch (const std::exception& error) {
    if (log) log->add(LogLevel::Error, joined(words(error.what()), " "));
    throw;
  }
}

}  // namespace btz
