#include "api/common/match_runner.h"

#include "arena/openings.h"
#include "arena/players/engine_options.h"
#include "arena/players/levels.h"
#include "base/guarded.h"
#include "base/input_error.h"
#include "base/machine.h"
#include "base/system/log.h"
#include "base/system/text_file.h"
#include "catalog/nets.h"
#include "core/notation.h"
#include "storage/outputs.h"

namespace btz {
namespace {

/// A move may run over by this factor, and then these milliseconds, before it is worth a warning.
constexpr double kOverrunFactor = 1.25;
constexpr double kOverrunMilliseconds = 0.1;
constexpr int kMostOverrunWarnings = 5;

/// If the name is no net's, the error says which other kind of player may have been meant.
void requireNet(const PlayerSpec& spec) {
  const std::string& name = spec.source;
  if (name == kShippedName || name.ends_with(".safetensors")) return;
  if (isOrdinaryFile(name)) {
    try {
      loadModel(name);
    } catch (const InputError& error) {
      throw InputError(
          "{}. If it is an engine, name the command that starts it, as in {}", error.what(),
          inQuotes("engine:" + (fs::path(".") / fs::path(name).lexically_normal()).string()));
    }
  } else if (!isReachable(name) && !isReachable(name.substr(0, name.rfind('@')))) {
    if (const auto fault = spec.unknownSetting()) throw InputError("{}", *fault);
    throw InputError(
        "there is no model file or run directory {}; the other players are shipped, baseline, "
        "rollouts, random, policy:NET and engine:COMMAND",
        inQuotes(name));
  }
}

/// A player that may think and has no limit of its own gets `common`, or else `milliseconds`.
PlayerSpec limitedSpec(const std::string& text, const TimeControl& common, double milliseconds) {
  PlayerSpec spec(text);
  if (spec.level && !spec.timeControl.empty())
    throw InputError("{}: a level has its own limits", inQuotes(text));
  if (spec.temperature || !spec.timeControl.empty()) return spec;
  spec.timeControl = common;
  if (common.empty()) spec.timeControl.limits.seconds = milliseconds / 1000;
  return spec;
}

EngineOptions engineOptionsOf(const PlayerSpec& spec) {
  EngineOptions options;
  for (const auto& [option, value] : spec.options) {
    if (!spec.isExternalEngine() || lowerCase(option) == "threads") options.set(option, value);
  }
  return options;
}

PlayerFactory playerOf(const PlayerSpec& spec, const Game& game,
                       const std::shared_ptr<const Net>& net, Monitor& monitor, EngineLog* log) {
  if (spec.temperature) return policyPlayer(game, net, static_cast<float>(*spec.temperature));
  if (net) return engineOptionsOf(spec).player(game, net);
  if (spec.isExternalEngine()) {
    if (spec.timeControl.limits.seconds < kLeastExternalSeconds) {
      throw InputError("{} cannot be given less than 1 ms a move", spec.label);
    }
    return externalPlayer(game, spec.source.substr(PlayerSpec::kEnginePrefix.size()), spec.options,
                          &monitor.interrupt(),
                          log != nullptr ? log->observerFor(spec.label) : nullptr);
  }
  if (spec.source == "random") return randomPlayer(game);
  const EngineOptions options = engineOptionsOf(spec);
  if (spec.source == "rollouts")
    return options.player(game, rolloutNet(game.withLookAhead(options.search.lookAhead)));
  return options.player(game, nullptr);
}

/// What the player reserves in this process for each game that is played at once.
double reservedBytesOf(const PlayerSpec& spec) {
  if (spec.isExternalEngine() || spec.source == "random" || spec.temperature) return 0;
  return static_cast<double>(engineOptionsOf(spec).tableBytes(spec.source != "baseline"));
}

/// As many as were asked for, or else as the cores and the limit on memory allow.
int gamesAtOnce(std::span<const Entrant> entrants, std::optional<int> asked) {
  // The margin is for the copies of the nets' weights, and for a graph's spare room.
  constexpr double kMargin = 1.05;
  int widestSearch = 1;
  std::vector<double> reserved;
  for (const Entrant& entrant : entrants) {
    widestSearch = std::max(widestSearch, engineOptionsOf(entrant.spec).threads);
    reserved.push_back(reservedBytesOf(entrant.spec));
  }
  std::ranges::sort(reserved, std::greater());
  const double perGame = kMargin * (reserved[0] + reserved[1]);
  // The caller's thread plays too, and each player has its own helpers.
  const auto fits = [&](int games) {
    return games * perGame < reservableBytes(games * (2 * widestSearch - 1) - 1);
  };
  const int wanted = asked.value_or(std::max(1, availableCores() / widestSearch));
  int most = wanted;
  while (most > 0 && !fits(most)) --most;
  if (most == 0) {
    throw InputError(
        "these players reserve {:.1f} GB for a game, and this process's limit on memory leaves "
        "{:.1f}; give them less, as in PLAYER,option.Hash=64",
        perGame / 1e9, reservableBytes(0) / 1e9);
  }
  if (asked && most < wanted) {
    throw InputError(
        "--threads is {}, and this process's limit on memory has room for {}; lower it, or the "
        "players' option.Hash",
        wanted, most);
  }
  return most;
}

}  // namespace

Json limitsJson(const PlayerSpec& spec) {
  if (spec.level) return {{"level", *spec.level}};
  if (spec.temperature) return {{"temperature", *spec.temperature}};
  const auto& [limits, clock] = spec.timeControl;
  Json json = Json::object();
  if (limits.nodes) json["nodes"] = *limits.nodes;
  if (limits.depth) json["depth"] = *limits.depth;
  // Without the noise of the way to seconds and back.
  if (limits.seconds != kForever) json["movetime"] = std::round(1e9 * limits.seconds) / 1e6;
  if (clock) json.update({{"clock", clock->seconds}, {"increment", clock->increment}});
  return json;
}

void warnOfOverruns(std::span<const Entrant> entrants, std::span<const ThinkingTime> times) {
  int late = 0;
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    const double allowed = 1000 * entrants[index].contestant.limits.seconds;
    const double taken = times[index].millisecondsPerMove().value_or(0);
    if (taken <= kOverrunFactor * allowed + kOverrunMilliseconds) continue;
    if (++late > kMostOverrunWarnings) continue;
    logWarning(
        "{} overran its time: it took {} a move, and was allowed {:g} ms. Unless the machine was "
        "busy, the result flatters it.",
        entrants[index].spec.label, describe(times[index]), allowed);
  }
  if (late > kMostOverrunWarnings) logWarning("So did {} more.", late - kMostOverrunWarnings);
}

std::string describe(const ThinkingTime& time) {
  const std::optional<double> milliseconds = time.millisecondsPerMove();
  if (!milliseconds) return "none";
  return fmt::format("{:.{}f} ms", *milliseconds, *milliseconds < 10 ? 2 : 1);
}

MatchRunner::MatchRunner(const MatchOptions& options, std::span<const std::string> names,
                         double milliseconds, const Backend& backend, Monitor& monitor)
    : options_(options), monitor_(monitor) {
  requireDistinctOutputs({options.pgn, options.engineLog, options.openingsOut});
  std::vector<std::string> nets;
  for (const std::string& text : names) {
    const PlayerSpec& spec =
        entrants_.emplace_back(Entrant{limitedSpec(text, options.timeControl, milliseconds), {}})
            .spec;
    if (options.nets.contains(text)) continue;
    if (spec.mayBeNet()) {
      requireNet(spec);
      nets.push_back(spec.source);
    } else if (const auto fault = spec.unknownSetting()) {
      logWarning("The engine's command keeps its ending, since {}. If it belongs there, quote it.",
                 *fault);
    }
  }
  const NamedModels models(nets, options.game);
  game_ = models.game();
  if (options.engineLog) engineLog_ = std::make_unique<EngineLog>(*options.engineLog);
  for (auto name = names.begin(); auto& [spec, contestant] : entrants_) {
    const auto inHand = options.nets.find(*name++);
    std::shared_ptr<const Net> net = inHand != options.nets.end() ? inHand->second : nullptr;
    if (!net && spec.mayBeNet()) net = models.net(spec.source, backend.netMaker());
    contestant = {playerOf(spec, game_, net, monitor, engineLog_.get()), spec.timeControl.limits,
                  spec.timeControl.clock};
    if (spec.level)
      contestant = atLevel(game_, contestant.player, spec.source == "baseline", *spec.level);
  }

  const std::string book = options.openings ? readFile(*options.openings, kMaxBookBytes) : "";
  if (const auto& path = options.openings) {
    book_ = std::make_shared<OpeningBook>(
        parseOpenings(game_, textOfFile(book, kMaxBookBytes, *path), *path));
  }
  prepareFiles(book);
  pool_ = std::make_unique<ThreadPool>(gamesAtOnce(entrants_, options.threads));
}

void MatchRunner::prepareFiles(const std::string& book) {
  if (const auto& name = options_.pgn)
    pgn_ = std::make_unique<PgnFile>(preparedOutput(*name, inputs(), book));
  if (const auto& name = options_.engineLog) {
    preparedOutput(*name, inputs(), book);
    const auto isExternal = [](const Entrant& entrant) { return entrant.spec.isExternalEngine(); };
    if (std::ranges::none_of(entrants_, isExternal))
      logWarning("No player is an engine:COMMAND, so {} will not be written.", *name);
  }
}

std::vector<std::string> MatchRunner::inputs() const {
  std::vector<std::string> names{options_.openings.value_or("")};
  for (const Entrant& entrant : entrants_) {
    names.push_back(entrant.spec.source);
    // An engine's command or options may name its own book.
    for (const std::string& word : words(entrant.spec.source)) {
      names.push_back(word.substr(word.find('=') + 1));
    }
    for (const auto& [option, value] : entrant.spec.options) names.push_back(value);
  }
  return names;
}

NextOpening MatchRunner::nextOpenings(int pairs) {
  const std::size_t first = std::exchange(pairsOpened_, pairsOpened_ + pairs);
  if (book_) {
    return [book = book_, next = first]() mutable { return (*book)[next++ % book->size()]; };
  }
  RandomOpenings openings(game_, options_.openingPlies,
                          Random(options_.seed, Stream::Openings, first));
  if (openings.plies() < options_.openingPlies.value_or(0)) {
    throw InputError("--opening-plies is {}, but random games of {} were all decided after {}",
                     options_.openingPlies.value_or(0), game_.name(), openings.plies() + 1);
  }
  return openings;
}

void MatchRunner::startOver() {
  pairsOpened_ = 0;
  gamesSinceStart_ = 0;
  distinctGames_.clear();
  repeats_ = 0;
  repetitive_ = false;
}

void MatchRunner::saveOpenings(const NextOpening& openings, int pairs) const {
  if (!options_.openingsOut) return;
  std::string text;
  for (int pair = 0; pair < pairs; ++pair) text += toFen(game_, openings().position()) + '\n';
  writeAtomically(preparedOutput(*options_.openingsOut, inputs()), text);
}

MatchResult MatchRunner::play(const Entrant& first, const Entrant& second, NextOpening openings,
                              int pairs, const std::function<Status(const Score&)>& status,
                              const std::function<bool(const Score&)>& enough) {
  Guarded<Score> soFar;
  std::optional<ShownStatus> shown;
  if (status) shown.emplace(monitor_, [&] { return status(soFar.get()); });
  const auto afterPair = [&](const Score& score) {
    soFar.set(score);
    return enough && enough(score);
  };
  const MatchPlan plan{
      .openings = std::move(openings),
      .pairs = pairs,
      .seed = options_.seed + (static_cast<std::uint64_t>(gamesSinceStart_) << 32),
      .deadline = {.flag = &monitor_.interrupt()},
      .takesNotes = pgn_ != nullptr,
      .enough = afterPair,
      .onGame = [&](const MatchGame& played) { observe(played, {&first, &second}); }};
  return playMatch(game_, first.contestant, second.contestant, plan, *pool_);
}

void MatchRunner::countRepeats(const Line& line, const std::string& players) {
  const std::uint64_t key = line.hash() ^ std::hash<std::string>()(players);
  if (!distinctGames_.insert(key).second) ++repeats_;
  // A few may come by chance, and do no harm.
  if (repetitive_ || repeats_ < 4 || repeats_ * 20 < gamesSinceStart_) return;
  repetitive_ = true;
  logWarning(
      "Games are repeating move for move, so the intervals will be too narrow. It takes more "
      "openings.");
}

void MatchRunner::observe(const MatchGame& played, const std::array<const Entrant*, 2>& players) {
  const auto labelOf = [&](Side side) { return players[played.playerOf(side)]->spec.label; };
  ++gamesPlayed_;
  ++gamesSinceStart_;
  countRepeats(played.line, labelOf(Side::White) + '\n' + labelOf(Side::Black));
  if (played.forfeit) {
    const Side loser = played.line.position().mover;
    logWarning("Game {}: {} as {} forfeits: {}", gamesPlayed_, labelOf(loser), nameOf(loser),
               played.forfeit->cause);
    const bool neverMoved = played.times[played.playerOf(loser)].moves == 0;
    if (played.forfeit->kind == Forfeit::Kind::IllegalMove && neverMoved &&
        hinted_.insert(labelOf(loser)).second) {
      logWarning("This match is of {}. If {} plays another game, name that with --game.",
                 game_.name(), labelOf(loser));
    }
  }
  if (pgn_) pgn_->add(game_, played, players);
}

}  // namespace btz
