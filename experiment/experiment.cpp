#include "experiment/experiment.h"

#include "api/evaluate.h"
#include "base/input_error.h"
#include "base/io/checksum.h"
#include "base/io/csv.h"
#include "base/system/log.h"
#include "base/text.h"
#include "experiment/folder.h"
#include "train/config/renamed_keys.h"
#include "train/config/unused_keys.h"

namespace btz {
namespace {

constexpr std::size_t kMostVariants = 200;
constexpr double kExperimentMilliseconds = 1;
/// The variance of a lead that is certain. It is not 0, since the fit divides by it.
constexpr double kNoDoubt = 1e-3;

void requireFewVariants(std::size_t count) {
  if (count > kMostVariants)
    throw InputError("an experiment takes up to {} variants, and this has more", kMostVariants);
}

std::string variantName(const Variant& variant) {
  return variant.empty() ? "(the config)" : withoutControls(joined(variant, " "), '?');
}

/// A word without "=" is more of the value before it, such as a file's name.
Variant settingsIn(const std::string& text) {
  Variant settings;
  for (const std::string& word : words(text)) {
    if (settings.empty() || word.find('=') != std::string::npos) {
      settings.push_back(word);
    } else {
      settings.back() += ' ' + word;
    }
  }
  return settings;
}

std::uint32_t checksumOfNet(const RunLayout& run) {
  return checksum(readFile(run.best(), UINTMAX_MAX));
}

class Experiment {
 public:
  /// Checks every variant, so that a fault is found before anything is trained.
  Experiment(const ExperimentOptions& options, const Backend& backend, Monitor& monitor)
      : options_(options),
        backend_(backend),
        monitor_(monitor),
        folder_(options.base.out.value_or(""), backend) {
    if (options.variants.size() < 2)
      throw InputError("there is nothing to compare: give a setting to vary, or one to try");
    requireFewVariants(options.variants.size());
    for (const Variant& variant : options.variants) planned_.push_back(resolved(variant));
    folder_.create();
  }

  std::vector<VariantResult> run() {
    std::vector<VariantResult> results;
    results.reserve(planned_.size());
    for (std::size_t index = 0; index < planned_.size(); ++index) {
      results.push_back(
          {.name = variantName(options_.variants[index]), .noEffect = whyNoEffect(index)});
      if (!results.back().noEffect.empty()) logWarning("{}", results.back().noEffect);
    }
    std::vector<std::vector<Lead>> leads(results.size());
    for (int seed = 1; seed <= options_.seeds; ++seed) {
      std::vector<RunLayout> runs;
      runs.reserve(results.size());
      for (std::size_t index = 0; index < results.size(); ++index)
        runs.push_back(trained(index, seed, results[index]));
      for (std::size_t index = 0; const Lead& lead : roundRobin(runs, seed)) {
        results[index].leadBySeed.push_back(lead.elo);
        results[index].runs.push_back(runs[index].root);
        leads[index++].push_back(lead);
      }
    }
    for (std::size_t index = 0; index < results.size(); ++index)
      results[index].lead = meanLead(leads[index]);
    noteEqualNets(results);
    writeResults(results);
    return results;
  }

 private:
  [[nodiscard]] TrainOptions trainingOf(const Variant& variant) const {
    TrainOptions training = options_.base;
    training.startsAfresh = true;
    if (options_.threads)
      training.overrides.push_back(fmt::format("threads={}", *options_.threads));
    training.overrides.insert(training.overrides.end(), variant.begin(), variant.end());
    return training;
  }

  [[nodiscard]] NewRun resolved(const Variant& variant) const {
    const TrainOptions training = trainingOf(variant);
    if (std::ranges::count(training.overrides, "seed", keyOf) > 0)
      throw InputError("the seeds are 1 to --seeds, and cannot be set");
    NewRun run = resolveNewRun(training, backend_);
    const Config& config = run.config;
    if (config.stop.isUnlimited())
      throw InputError(
          "these runs would never end: set stop.seconds, stop.games or stop.generations");
    if (!planned_.empty() && config.game != planned_[0].config.game)
      throw InputError("nets for {} and {} cannot play each other", planned_[0].config.game,
                       config.game);
    run.config.selfPlay.book = nullptr;
    return run;
  }

  [[nodiscard]] std::map<std::string, std::string> unusedBy(const Config& config) const {
    return unusedKeys(config, familyOf(backend_.families, config.net));
  }

  /// Empty unless the variant trains just as an earlier one does, or as the config alone would.
  [[nodiscard]] std::string whyNoEffect(std::size_t index) const {
    const std::map<std::string, std::string> unused = unusedBy(planned_[index].config);
    for (std::size_t earlier = 0; earlier < index; ++earlier) {
      std::vector<std::string> reasons;
      const auto changes =
          ConfigSchema(backend_.families).changes(planned_[earlier].config, planned_[index].config);
      for (const ConfigSchema::Change& change : changes) {
        if (unused.contains(change.key))
          reasons.push_back(
              fmt::format("{} is not used, since {}", change.key, unused.at(change.key)));
      }
      if (reasons.size() < changes.size()) continue;
      return fmt::format("{} has no effect beside {}: {}.", variantName(options_.variants[index]),
                         variantName(options_.variants[earlier]),
                         reasons.empty() ? "both come to the same config" : joined(reasons, "; "));
    }
    const Variant& variant = options_.variants[index];
    const auto isUnused = [&](const std::string& setting) {
      return unused.contains(keyOf(setting));
    };
    if (index == 0 || variant.empty() || !std::ranges::all_of(variant, isUnused)) return "";
    return fmt::format("{} has no effect, since {}.", variantName(variant),
                       unused.at(keyOf(variant[0])));
  }

  static void noteEqualNets(std::vector<VariantResult>& results) {
    std::map<std::vector<std::uint32_t>, std::string> namesByNets;
    for (VariantResult& result : results) {
      std::vector<std::uint32_t> nets;
      nets.reserve(result.runs.size());
      for (const fs::path& run : result.runs) nets.push_back(checksumOfNet({run}));
      const auto [first, isNew] = namesByNets.emplace(nets, result.name);
      if (isNew || !result.noEffect.empty()) continue;
      result.noEffect = fmt::format("{} has no effect beside {}: both gave the very same nets.",
                                    result.name, first->second);
    }
  }

  void stopIfInterrupted() {
    if (monitor_.interrupt()) throw std::runtime_error("stopped; the same command resumes");
  }

  RunLayout trained(std::size_t index, int seed, VariantResult& result) {
    const Variant& variant = options_.variants[index];
    NewRun wanted = planned_[index];
    wanted.config.seed = seed;
    RunLayout run = folder_.runFor(wanted, variant);
    const std::string count = fmt::format("Run {} of {}", (seed - 1) * planned_.size() + index + 1,
                                          options_.seeds * planned_.size());
    result.reused.push_back(ExperimentFolder::isFinished(run));
    if (result.reused.back()) {
      logInfo("{}: reusing {}.", count, run.root.string());
      return run;
    }

    logInfo("{}: training {} with seed {}.", count, variantName(variant), seed);
    TrainOptions training = trainingOf(variant);
    training.overrides.push_back(fmt::format("seed={}", seed));
    training.out = run.root.string();
    ExperimentFolder::setFinished(run, false);
    ExperimentFolder::setFinished(run, train(training, backend_, monitor_).completed);
    stopIfInterrupted();
    return run;
  }

  Score played(const RunLayout& first, const RunLayout& second, int seed) {
    EvalOptions match;
    match.players = {first.root.string()};
    match.opponents = {second.root.string()};
    const auto opponents = static_cast<int>(planned_.size()) - 1;
    match.games = 2 * ((options_.games + 2 * opponents - 1) / (2 * opponents));
    match.timeControl = options_.timeControl;
    if (match.timeControl.empty())
      match.timeControl.limits.seconds = kExperimentMilliseconds / 1000;
    match.threads = options_.threads;
    match.seed = seed;

    const std::string key =
        fmt::format("{:08x} against {:08x}, {} games, {}, seed {}", checksumOfNet(first),
                    checksumOfNet(second), *match.games, match.timeControl.text(), seed);
    if (const std::optional<Score> saved = folder_.savedMatch(key)) {
      logInfo("Reusing the match of {} and {}.", first.root.filename().string(),
              second.root.filename().string());
      return *saved;
    }
    const EvalResult result = evaluate(match, backend_, monitor_).matches[0];
    stopIfInterrupted();
    logInfo("{} against {}: {}", first.root.filename().string(), second.root.filename().string(),
            describe(result.match.score));
    folder_.saveMatch(key, result.match.score, toJson(result));
    return result.match.score;
  }

  std::vector<Lead> roundRobin(const std::vector<RunLayout>& runs, int seed) {
    const auto players = static_cast<int>(runs.size());
    std::map<std::pair<int, int>, Lead> matches;
    for (int first = 0; first < players; ++first) {
      for (int second = first + 1; second < players; ++second) {
        // A run is known to be as strong as itself.
        matches[{first, second}] = runs[first].root == runs[second].root
                                       ? Lead{.elo = 0, .variance = kNoDoubt}
                                       : leadOf(played(runs[first], runs[second], seed));
      }
    }
    return leadsOverFirst(matches, players);
  }

  void writeResults(const std::vector<VariantResult>& results) const {
    std::vector<std::string> head{"variant", "elo", "elo_low", "elo_high"};
    for (int seed = 1; seed <= options_.seeds; ++seed) head.push_back(fmt::format("seed_{}", seed));
    std::string text = csvLine(head);
    for (const VariantResult& result : results) {
      const auto [mean, margin] = result.lead;
      std::vector<double> elos{mean, mean - margin, mean + margin};
      elos.insert(elos.end(), result.leadBySeed.begin(), result.leadBySeed.end());
      std::vector<std::string> cells{result.name};
      for (const double elo : elos) cells.push_back(std::to_string(std::lround(elo)));
      text += csvLine(cells);
    }
    writeAtomically(folder_.layout().results(), text);
  }

  const ExperimentOptions& options_;
  const Backend& backend_;
  Monitor& monitor_;
  ExperimentFolder folder_;
  /// By variant.
  std::vector<NewRun> planned_;
};

}  // namespace

std::vector<Variant> variantsOf(std::span<const std::string> axes,
                                std::span<const std::string> extras, Families families) {
  const ConfigSchema schema(families);
  std::vector<Variant> variants(1);
  for (const std::string_view axis : axes) {
    const std::size_t equals = std::min(axis.find('='), axis.size());
    if (equals + 1 >= axis.size())
      throw InputError("--vary takes KEY=VALUE,VALUE,..., not {}", inQuotes(axis));
    for (const Variant& shorter : std::exchange(variants, {})) {
      for (const std::string& value : split(axis.substr(equals + 1), ',')) {
        variants.emplace_back(shorter).push_back(
            fmt::format("{}={}", trimmed(axis.substr(0, equals)), trimmed(value)));
        schema.requireValid(variants.back().back(), "--vary");
        requireFewVariants(variants.size());
      }
    }
  }
  for (const std::string& extra : extras) {
    for (const std::string& setting : variants.emplace_back(settingsIn(extra)))
      schema.requireValid(setting, "--try");
  }
  return variants;
}

std::vector<VariantResult> runExperiment(const ExperimentOptions& options, const Backend& backend,
                                         Monitor& monitor) {
  return Experiment(options, backend, monitor).run();
}

Json toJson(const std::vector<VariantResult>& results) {
  Json variants = Json::array();
  for (const VariantResult& result : results) {
    Json& variant = variants.emplace_back(Json{{"name", result.name}});
    variant.update(eloJson(result.lead.asElo()));
    variant["by_seed"] = result.leadBySeed;
    variant["runs"] = std::vector<std::string>(result.runs.begin(), result.runs.end());
    variant["reused"] = result.reused;
    variant["no_effect"] = result.noEffect.empty() ? Json() : Json(result.noEffect);
  }
  return {{"variants", variants}};
}

}  // namespace btz
