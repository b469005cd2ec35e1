#include <iostream>

#include <spdlog/spdlog.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "arena/openings.h"
#include "base/input_error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/logging.h"
#include "cli/shipped.h"
#include "cli/signals.h"
#include "cli/torch_backend.h"
#include "cli/train_display.h"
#include "engine/options.h"
#include "train/config/memory.h"
#include "train/trainer.h"

namespace btz {
namespace {

constexpr double kClosingMatchSeconds = 3.5;
constexpr int kClosingMatchPairs = 50;
constexpr int kClosingMoveMilliseconds = 2;
constexpr int kClosingPlayerMegabytes = 64;

/// A file, or else the name of a shipped config.
std::string configText(const std::string& name) {
  std::error_code unreadable;
  const bool isFile = fs::exists(name, unreadable) && !fs::is_directory(name, unreadable);
  if (isFile || fs::path(name).has_parent_path())
    return readFile(name, ConfigSchema::kMaxFileBytes);
  std::vector<std::string> shipped;
  for (const EmbeddedFile& file : shippedConfigs()) {
    shipped.push_back(fs::path(file.name).stem().string());
    if (name == shipped.back() || name == file.name) return std::string(file.bytes);
  }
  throw InputError("{} is neither a file nor a shipped config: {}", inQuotes(name),
                   joined(shipped, ", "));
}

/// Each step frees and takes again the same few megabytes. Left to itself, glibc hands them back
/// to the system in between, and the page faults slow the learner.
void keepFreedMemory() {
#ifdef __GLIBC__
  ::mallopt(M_MMAP_THRESHOLD, 32 << 20);
  ::mallopt(M_TRIM_THRESHOLD, 256 << 20);
#endif
}

/// As a shell needs it, so that a suggested command can be pasted.
std::string shellWord(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_./@=+-").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, plain)) return text;
  return '\'' + joined(split(text, '\''), R"('\'')") + '\'';
}

void announce(const Config& config, const RunDirectory& directory, const Progress& progress,
              Device device) {
  const std::string root = directory.layout().root.string();
  if (progress.generation == 0) {
    spdlog::info("Training a {} net for {} in {} ({} threads, {}). Ctrl-C saves and stops.",
                 config.net.family, config.game, root, config.threads,
                 device == Device::Cuda ? "GPU" : "CPU");
  } else {
    spdlog::info("Resuming {} after {} and {} games.", root, clockText(progress.seconds),
                 progress.games);
  }
  for (const auto& change : directory.changes()) {
    if (change.fixedForRun) {
      spdlog::info("{} stays {}, as the run began.", change.key, change.before);
    } else {
      spdlog::info("{} was {} and is now {}.", change.key, change.before, change.after);
    }
  }
  if (!config.playsLocally) {
    spdlog::info("All games come from workers; start each with: btzero selfplay {}",
                 shellWord(root));
  }
  if (config.stop.seconds == 0 && config.stop.games == 0) {
    spdlog::info("Neither stop.seconds nor stop.games is set, so this runs until it is stopped.");
  }
}

void printResult(const std::string& line) {
  logDetail(line);
  std::cout << line << '\n' << std::flush;
}

std::string summary(const Progress& totals) {
  std::string text =
      fmt::format("Trained for {}: {} games, {} positions, {} generations.",
                  clockText(totals.seconds), totals.games, totals.positions, totals.generation);
  if (totals.threadSeconds > 0) {
    text += fmt::format(" Threads worked {:.0f}% of the time.",
                        100 * (1 - totals.waitingSeconds() / totals.threadSeconds));
  }
  if (totals.bestGeneration == 0) text += " No trained net has passed the gate yet.";
  return text;
}

Score closingMatch(const Config& config, const std::shared_ptr<const Net>& net,
                   const std::atomic<bool>& interrupted) {
  const Game game(config.game);
  const Limits limits{.seconds = kClosingMoveMilliseconds / 1000.0};
  // More threads than cores would take time from the players.
  ThreadTeam team(std::min(config.threads, availableCores()));
  const MatchPlan plan{.openings = randomOpenings(game, kClosingMatchPairs, 4,
                                                  Random(config.seed, Stream::Openings, 0)),
                       .pairs = kClosingMatchPairs,
                       .cutoff = {.at = now() + kClosingMatchSeconds, .flag = &interrupted}};
  const EngineOptions options{.hashMegabytes = kClosingPlayerMegabytes};
  return playMatch(game, {.player = options.player(game, net), .limits = limits},
                   {.player = options.player(game, nullptr), .limits = limits}, plan, team)
      .score;
}

void suggestNextSteps(const TrainArguments& arguments, const Config& config, const fs::path& root) {
  const std::string run = shellWord(root.string());
  std::string train = "train " + shellWord(arguments.config);
  if (arguments.out) train += " --out " + run;
  for (const std::string& assignment : arguments.overrides) {
    if (!assignment.starts_with("stop.")) train += " --set " + shellWord(assignment);
  }
  train += fmt::format(" --set stop.seconds={:.10g}", 3 * config.stop.seconds);
  if (config.stop.games > 0) train += fmt::format(" --set stop.games={}", 3 * config.stop.games);
  spdlog::info(
      "\nNext, after `scripts/run` or `btzero`:\n"
      "  a longer match:   eval {0}\n"
      "  see how it went:  report {0}\n"
      "  play against it:  play --net {0}\n"
      "  use it elsewhere: export {0} --out net.onnx\n"
      "  train it further: {1}",
      run, train);
}

}  // namespace

void runTrain(const TrainArguments& arguments) {
  const double started = now();
  const ConfigSchema schema(architectureFamilies());
  Config asked = schema.parse(configText(arguments.config), arguments.config, arguments.overrides);
  if (arguments.dryRun) {
    std::cout << schema.toYaml(asked);
    return;
  }
  requireRoom(asked, availableMemoryBytes());
  const Device device = chooseDevice(asked.device);
  const std::atomic<bool>& interrupted = catchInterrupts();
  keepFreedMemory();

  const fs::path root =
      arguments.out.value_or(("runs" / fs::path(arguments.config).stem()).string());
  RunDirectory directory(root, std::move(asked), schema);
  const Config& config = directory.config();
  // Again, since the net's shape may have come from the run or from init_from.
  requireRoom(config, availableMemoryBytes());
  logToFile(directory.layout().log(), static_cast<std::size_t>(config.logMegabytes) * 1'000'000);
  Trainer trainer(directory, torchBackend(config), started);
  announce(config, directory, trainer.progress(), device);

  const bool completed = [&] {
    TrainDisplay display(config.stop, trainer.progress());
    return trainer.run(interrupted,
                       [&](const GenerationReport& report) { display.observe(report); });
  }();
  printResult(summary(trainer.progress()));
  if (!completed) {
    spdlog::info("Stopped and saved. The same command resumes.");
    return;
  }
  printResult(fmt::format("Against the alpha-beta baseline, {} ms a move: {}",
                          kClosingMoveMilliseconds,
                          describe(closingMatch(config, trainer.best(), interrupted))));
  printResult("The net is " + directory.layout().best().string());
  suggestNextSteps(arguments, config, root);
}

}  // namespace btz
