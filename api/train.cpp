#include "api/train.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "api/nets.h"
#include "api/shipped.h"
#include "arena/openings.h"
#include "arena/players/engine_options.h"
#include "base/input_error.h"
#include "base/log.h"
#include "base/machine.h"
#include "base/text.h"
#include "train/config/memory_estimate.h"

namespace btz {
namespace {

constexpr double kClosingMatchSeconds = 3.5;
constexpr int kClosingMatchPairs = 50;
constexpr double kStartMatchSeconds = 2;
constexpr int kStartMatchPairs = 500;
constexpr int kClosingPlayerMegabytes = 64;

/// Each step frees and takes again the same few megabytes. Left to itself, glibc hands them back
/// to the system in between, and the page faults slow the learner.
void keepFreedMemory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

const EmbeddedFile* shippedConfig(const std::string& name) {
  std::error_code unreadable;
  if (fs::exists(name, unreadable) && !fs::is_directory(name, unreadable)) return nullptr;
  for (const EmbeddedFile& file : shippedConfigs()) {
    if (name == file.name || name == fs::path(file.name).stem()) return &file;
  }
  return nullptr;
}

bool isRun(const fs::path& folder) {
  std::error_code unreadable;
  const RunLayout run{folder};
  return fs::exists(run.marker(), unreadable) || !generationsIn(run.checkpoints()).empty();
}

bool namesRun(const std::string& name) {
  return !name.empty() && shippedConfig(name) == nullptr && isRun(name);
}

Config readConfig(const TrainOptions& options, const ConfigSchema& schema) {
  const std::string& name = options.config;
  if (const EmbeddedFile* file = shippedConfig(name))
    return schema.parse(std::string(file->bytes), name, options.overrides);
  if (const RunLayout run{name}; namesRun(name))
    return schema.read(fs::exists(run.config()) ? run.config() : run.configInUse(),
                       options.overrides);
  if (std::error_code absent; fs::exists(name, absent) || fs::path(name).has_parent_path())
    return schema.read(name, options.overrides);
  std::vector<std::string> shipped;
  for (const EmbeddedFile& file : shippedConfigs()) shipped.push_back(fs::path(file.name).stem());
  throw InputError("{} is neither a file nor a shipped config: {}", inQuotes(name),
                   joined(shipped, ", "));
}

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
  if (std::error_code absent; isRun(owner.root) &&
                              fs::equivalent(owner.config(), options.config, absent) &&
                              !fs::equivalent(owner.root, root, absent)) {
    logWarning(
        "This trains {} in {}. To resume the run that this config belongs to: btzero train {}",
        isRun(root) ? "another run" : "a new run", root.string(),
        shellWord(fs::proximate(owner.root).string()));
  }
  return root;
}

Model loadInitialNet(const Config& config) {
  const std::string& name = config.initFrom;
  if (std::error_code absent; name == kShippedName && !fs::exists(name, absent))
    return NamedModels({&name, 1}, config.game).model(name);
  return loadModel(findModel(name));
}

Score playClosingMatch(const TrainResult& trained, const std::shared_ptr<const Net>& opponent,
                       const Limits& limits, int pairs, double seconds, Monitor& monitor) {
  const Config& config = trained.config;
  const Game game(config.game);
  // More threads than cores would take time from the players.
  ThreadPool pool(std::min(config.threads, availableCores()));
  const MatchPlan plan{
      .openings = randomOpenings(game, pairs, 4, Random(config.seed, Stream::Openings, 0)),
      .pairs = pairs,
      .deadline = {.at = now() + seconds, .flag = &monitor.interrupt()}};
  const EngineOptions options{.hashMegabytes = kClosingPlayerMegabytes};
  return playMatch(game, {.player = options.player(game, trained.best), .limits = limits},
                   {.player = options.player(game, opponent), .limits = limits}, plan, pool)
      .score;
}

}  // namespace

Config askedConfig(const TrainOptions& options, const Backend& backend) {
  return readConfig(options, ConfigSchema(backend.families));
}

Config resolveConfig(const TrainOptions& options, const Backend& backend) {
  const ConfigSchema schema(backend.families);
  const Config asked = readConfig(options, schema);
  const RunLayout run{runDirectoryOf(options)};
  try {
    requireRunOrEmpty(run);
    if (auto resumed = resumedRunStart(run, asked, schema)) return std::move(resumed->config);
  } catch (const InputError& error) {
    // The config itself is sound, and may be meant for another folder.
    logWarning("A real run would be refused: {}", error.what());
  }
  return newRunStart(asked, schema, loadInitialNet).config;
}

TrainResult train(const TrainOptions& options, const Backend& backend, Monitor& monitor,
                  const TrainCallbacks& callbacks) {
  const double started = now();
  const auto checkMemory = [&](const Config& config) {
    requireRoom(config, familyOf(backend.families, config.net), availableMemoryBytes());
  };
  const ConfigSchema schema(backend.families);
  const Config asked = readConfig(options, schema);
  checkMemory(asked);
  familyOf(backend.families, asked.net).requireUsable();
  const Device device = backend.chooseDevice(asked.inference.device);
  const std::atomic<bool>& interrupt = monitor.interrupt();
  keepFreedMemory();

  RunDirectory directory(runDirectoryOf(options), asked, schema, loadInitialNet,
                         callbacks.onOpened);
  // Again, since the net's shape may have come from the run or from init_from.
  checkMemory(directory.config());

  Trainer trainer(directory, backend, started);
  if (callbacks.onStart) callbacks.onStart(directory, trainer.totals(), device);
  const bool completed = trainer.train(interrupt, callbacks.onGeneration);
  return {.config = directory.config(),
          .run = directory.layout(),
          .totals = trainer.totals(),
          .completed = completed,
          .best = trainer.best()};
}

Score closingMatch(const TrainResult& trained, Monitor& monitor) {
  return playClosingMatch(trained, nullptr, {.seconds = kClosingMoveMilliseconds / 1000.0},
                          kClosingMatchPairs, kClosingMatchSeconds, monitor);
}

std::optional<Score> matchAgainstStart(const TrainResult& trained, const Backend& backend,
                                       Monitor& monitor) {
  const fs::path start = trained.run.snapshot(0);
  if (trained.config.initFrom.empty() || trained.totals.bestGeneration == 0 || !fs::exists(start) ||
      monitor.interrupt())
    return std::nullopt;
  return playClosingMatch(trained, backend.netMaker()(loadModel(start)),
                          {.nodes = kClosingMoveNodes}, kStartMatchPairs, kStartMatchSeconds,
                          monitor);
}

}  // namespace btz
