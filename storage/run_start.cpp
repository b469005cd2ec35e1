#include "storage/run_start.h"

#include "base/input_error.h"
#include "base/io/checksum.h"
#include "base/system/log.h"
#include "base/text.h"
#include "catalog/nets.h"
#include "storage/book.h"
#include "storage/config_file.h"
#include "storage/stored_run.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

using Change = ConfigSchema::Change;

bool isWidth(const std::string& key) {
  const LayerSize* size = sizeWithKey(key);
  return size != nullptr && size->isWidth;
}

bool pinsWidth(const Config& config) {
  return std::ranges::any_of(
      kLayerSizes, [&](const LayerSize& size) { return size.isWidth && config.pins(size.key()); });
}

bool isGrowth(const Change& change) {
  const LayerSize* size = sizeWithKey(change.key);
  return size != nullptr && size->mayGrow &&
         parseInteger(change.after) > parseInteger(change.before);
}

Model loadInitialNet(const Config& config) {
  const std::string& name = config.initFrom;
  if (name == kShippedName && !isReachable(name))
    return NamedModels({&name, 1}, config.game).model(name);
  const fs::path path = findModel(name);
  TensorFile file = readSafetensors(path);
  if (forgetChangedGame(file))
    logWarning("{} was trained on another version of its game, so it counts as untrained.", name);
  return toModel(std::move(file), path.string());
}

void takeShape(const Model& model, Config& config, const ConfigSchema& schema) {
  Config fitting = config;
  fitting.game = model.game.name();
  fitting.net = model.architecture;
  config.lineage = {.games = model.trainedGames, .roundsCounters = model.game.roundsCounters()};
  for (const Change& change : schema.changes(fitting, config)) {
    if (change.given && isGrowth(change)) continue;
    if (change.given || change.key == "game") {
      throw InputError("{} has {} {}, and the config has {}", config.initFrom, change.key,
                       change.before, change.after);
    }
    schema.undo(change, config);
  }
}

/// The net that the run has if nobody chooses a width. One that kept the widths of a smaller budget
/// would stay behind a fresh run.
Architecture defaultNet(Config config, const std::optional<Model>& initial,
                        const ConfigSchema& schema) {
  std::erase_if(config.givenKeys, isWidth);
  schema.deriveWhatIsNotGiven(config);
  if (!initial) return config.net;
  for (const LayerSize& size : kLayerSizes) {
    int& units = config.net.*size.field;
    const int before = initial->architecture.*size.field;
    if (config.givenKeys.contains(size.key())) continue;
    units = size.isWidth ? std::max(units, before) : before;
  }
  return config.net;
}

/// Whether the default widths of a new budget replace the run's. Growing costs the optimiser's
/// state, so most of that budget must still lie ahead.
bool outgrowsItsWidths(const RunLayout& run, const RunState& state, const Config& before,
                       const Config& config) {
  const auto wasPinned = [&](const LayerSize& size) {
    return size.isWidth && !wasDerived(run, size.key());
  };
  const double spent = config.stop.shareSpent(state.totals);
  return config.stop != before.stop &&
         spent <= std::min(0.5, before.stop.shareSpent(state.totals)) &&
         state.best.widthsFollowBudget && !pinsWidth(config) &&
         std::ranges::none_of(kLayerSizes, wasPinned);
}

[[noreturn]] void refuseChange(const RunLayout& run, const Change& change, bool suitsBranch) {
  const std::string root = run.root.string();
  throw InputError(
      "{} holds a run with {} {}, which cannot go on with {} {}; start a new one with --out{}",
      root, change.key, change.before.empty() ? "unset" : change.before, change.key, change.after,
      suitsBranch ? fmt::format(", or branch it: btzero train {} --out NEW --set {}={}",
                                shellWord(root), change.key, change.after)
                  : " and a config file");
}

/// What a run that goes on lets a new config change.
struct ChangeRules {
  const RunLayout& run;
  const Config& before;
  std::span<const LayerSize> sizesInUse;
  Continuation kind;
  bool outgrowsItsWidths;

  /// False if the run keeps its own value. Throws InputError if that would go against the user.
  [[nodiscard]] bool allow(const Change& change) const {
    const bool isBranch = kind == Continuation::Branch;
    // A net that has learned to read the derived planes would be ruined by losing them.
    if (change.key == "learner.derived_planes" && before.learner.derivedPlanes) {
      if (isBranch) refuseChange(run, change, false);
      return false;
    }
    if (!change.fixedForRun && change.key != "init_from" && change.key != "init_games") return true;

    const bool grows =
        isGrowth(change) && std::ranges::count(sizesInUse, change.key, &LayerSize::key) > 0;
    if (change.given) {
      const bool suitsBranch = grows || change.key == "seed" || change.key == "learner.optimiser";
      if (!isBranch || !suitsBranch) refuseChange(run, change, suitsBranch);
      return true;
    }
    const bool inherited = change.key.starts_with("net.") && !before.initFrom.empty();
    if (!change.isDerived && !inherited) refuseChange(run, change, false);
    return grows && outgrowsItsWidths && isWidth(change.key);
  }
};

/// Gives `config` the values that the run keeps, and returns the changes that this undid. After a
/// change of the net or the optimiser, `state` asks for a fresh learner.
std::vector<Change> keepFixedKeys(const RunLayout& run, const Config& before, Config& config,
                                  RunState& state, Continuation kind, const ConfigSchema& schema) {
  for (const auto source : {&Config::initGames, &Config::initFrom}) {
    // Leaving these out is fine, since the run has the weights.
    if ((config.*source).empty() || areOneFile(config.*source, before.*source))
      config.*source = before.*source;
  }
  const ChangeRules rules{run, before, schema.familyOf(before).sizes, kind,
                          outgrowsItsWidths(run, state, before, config)};
  std::vector<Change> kept;
  for (const Change& change : schema.changes(before, config)) {
    if (!rules.allow(change)) {
      schema.undo(change, config);
      kept.push_back(change);
    } else if (change.given && isWidth(change.key)) {
      config.lineage.widthsFollowBudget = false;
    }
  }
  if (config.net != before.net || config.learner.optimiser != before.learner.optimiser)
    state.learner.clear();
  return kept;
}

/// A first start that ended before its first checkpoint leaves nothing but snapshot 0.
void requireNoTraining(const RunLayout& run) {
  const std::vector<std::uint64_t> snapshots = generationsIn(run.snapshots());
  fs::path net;
  if (!snapshots.empty() && snapshots.back() > 0) net = run.snapshot(snapshots.back());
  if (isPresent(run.best())) net = run.best();
  const auto holdsAnything = [](const fs::path& path) {
    return isPresent(path) && !fs::is_empty(path);
  };
  if (net.empty() && generationsIn(run.checkpoints()).empty() && !holdsAnything(run.metrics()))
    return;
  throw InputError(
      "{} has no sound checkpoint to resume from, and starting over would lose what the run has "
      "left; start a new run with --out{}",
      run.checkpoints().string(),
      net.empty() ? "" : ", from its net with --set init_from=" + net.string());
}

}  // namespace

RunStart newRunStart(Config config, const ConfigSchema& schema) {
  RunStart start;
  if (!config.initFrom.empty()) {
    withOrigin("init_from", [&] {
      takeShape(start.initialNet.emplace(loadInitialNet(config)), config, schema);
    });
  }
  const std::optional<Model>& initial = start.initialNet;
  if (!initial || initial->widthsFollowBudget) {
    const Architecture byDefault = defaultNet(config, initial, schema);
    if (!pinsWidth(config)) config.net = byDefault;
    // Widths that equal the defaults count as defaults, even if they were given. A run's resolved
    // config gives them all, and must lead to the same files again.
    config.lineage.widthsFollowBudget = config.net == byDefault;
  }
  if (initial) schema.deriveForItsNet(config);
  if (!config.initGames.empty()) {
    start.initialGames = withOrigin(
        "init_games", [&] { return readRecordedGames(config.initGames, Game(config.game)); });
  }
  config.selfPlay.book = readBook(config);
  start.config = std::move(config);
  return start;
}

std::string hashesOfInputs(const RunStart& start) {
  std::map<std::string_view, std::uint64_t> hashes;
  const auto add = [&](std::string_view key, std::uint64_t word) {
    hashes[key] = scramble(hashes[key] + word);
  };
  if (start.initialNet) {
    for (const auto& [name, tensor] : start.initialNet->weights)
      add("init_from", checksum(tensor.bytes()));
  }
  if (start.initialGames) {
    for (const RecordedGame& game : start.initialGames->games)
      add("init_games", game.line.hash() + static_cast<std::uint64_t>(game.result));
  }
  if (const Book& book = start.config.selfPlay.book) {
    for (std::size_t index = 0; index < book->size(); ++index)
      add("selfplay.openings", (*book)[index].position().hash());
  }
  std::string text;
  for (const auto& [key, hash] : hashes) text += fmt::format("{} {:016x}\n", key, hash);
  return text;
}

RunStart continuedRunStart(const RunLayout& run, Checkpoint checkpoint, Config config,
                           Continuation kind, const ConfigSchema& schema) {
  const Config before = parseStoredConfig(schema, checkpoint.config, run.root.string());
  config.lineage = lineageOf(checkpoint.state);
  std::vector<Change> kept = keepFixedKeys(run, before, config, checkpoint.state, kind, schema);
  if (config.isRepeatable() && config.derivedKeys.contains("threads")) {
    config.threads = before.threads;
    config.givenKeys.insert("threads");
  }
  schema.deriveForItsNet(config);
  config.selfPlay.book = resumedBook(run, before, config);
  return {.config = config,
          .changes = schema.changes(before, config),
          .kept = std::move(kept),
          .checkpoint = std::move(checkpoint)};
}

std::optional<RunStart> resumedRunStart(const RunLayout& run, const Config& config,
                                        const ConfigSchema& schema) {
  if (std::optional<Checkpoint> checkpoint = newestCheckpoint(run))
    return continuedRunStart(run, std::move(*checkpoint), config, Continuation::Resume, schema);
  requireNoTraining(run);
  return std::nullopt;
}

}  // namespace btz
