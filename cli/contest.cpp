#include "cli/contest.h"

#include <ctime>

#include <fcntl.h>
#include <spdlog/spdlog.h>

#include "arena/levels.h"
#include "arena/openings.h"
#include "base/input_error.h"
#include "cli/nets.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/torch_backend.h"
#include "core/pgn.h"
#include "engine/options.h"

namespace btz {
namespace {

constexpr std::uintmax_t kMaxOpeningsBytes = 64 << 20;

bool isNet(const PlayerName& name) {
  if (!name.mayBeNet()) return false;
  const std::size_t comma = name.source.rfind(',');
  std::error_code unreadable;
  if (name.source.find('=', comma) != std::string::npos &&
      !fs::exists(name.source.substr(0, name.source.rfind('@')), unreadable)) {
    throw InputError(
        "a player takes nodes=, depth=, movetime=, clock=, level=, name= and option.NAME=, not {}",
        inQuotes(name.source.substr(comma + 1)));
  }
  return true;
}

EngineOptions optionsOf(const PlayerName& name) {
  EngineOptions options;
  for (const auto& [option, value] : name.options) {
    if (!name.isOutsideEngine() || lowerCase(option) == "threads") options.set(option, value);
  }
  return options;
}

PlayerFactory playerOf(const PlayerName& name, const NamedModels& models) {
  const Game& game = models.game();
  if (name.isOutsideEngine()) {
    if (name.allowance.limits.seconds < kLeastOutsideSeconds) {
      throw InputError("{} cannot be given less than 1 ms a move", name.label);
    }
    return outsidePlayer(game, name.source.substr(PlayerName::kEnginePrefix.size()), name.options,
                         &catchInterrupts());
  }
  if (name.source == "random") return randomPlayer(game);
  if (name.source == "rollouts") return optionsOf(name).player(game, rolloutNet(game));
  return optionsOf(name).player(game, isNet(name) ? models.net(name.source, netOnCpu) : nullptr);
}

std::string today() {
  const std::time_t time = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&time, &local);
  return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

}  // namespace

Contest::Contest(const MatchArguments& arguments, std::span<const std::string> names,
                 double milliseconds)
    : arguments_(arguments) {
  std::vector<std::string> nets;
  int widestSearch = 1;
  for (const std::string& text : names) {
    PlayerName& name = entrants_.emplace_back(Entrant{PlayerName(text), {}}).name;
    if (name.level && !name.allowance.empty())
      throw InputError("{}: a level has its own limits", inQuotes(text));
    if (name.allowance.empty()) name.allowance = arguments.allowance;
    if (name.allowance.empty()) name.allowance.limits.seconds = milliseconds / 1000;
    if (isNet(name)) nets.push_back(name.source);
    widestSearch = std::max(widestSearch, optionsOf(name).threads);
  }
  const NamedModels models(nets, arguments.game);
  game_ = models.game();
  for (auto& [name, contestant] : entrants_) {
    contestant = {playerOf(name, models), name.allowance.limits, name.allowance.clock};
    if (name.level)
      contestant = atLevel(game_, contestant.player, name.source == "baseline", *name.level);
  }

  if (const auto& path = arguments.openings) {
    givenOpenings_ = parseOpenings(game_, readFile(*path, kMaxOpeningsBytes), *path);
  }
  if (arguments.pgn) preparedOutput(*arguments.pgn);
  team_ = std::make_unique<ThreadTeam>(
      arguments.threads.value_or(std::max(1, availableCores() / widestSearch)));
  interrupted_ = &catchInterrupts();
}

std::vector<Line> Contest::nextOpenings(int pairs) {
  const std::size_t first = std::exchange(pairsOpened_, pairsOpened_ + pairs);
  if (givenOpenings_.empty()) {
    return randomOpenings(game_, pairs, arguments_.openingPlies,
                          Random(arguments_.seed, Stream::Openings, first));
  }
  std::vector<Line> openings;
  for (std::size_t next = first; next < pairsOpened_ && openings.size() < givenOpenings_.size();
       ++next) {
    openings.push_back(givenOpenings_[next % givenOpenings_.size()]);
  }
  return openings;
}

MatchResult Contest::play(const Entrant& first, const Entrant& second, std::vector<Line> openings,
                          int pairs, std::function<bool(const Score&)> enough) {
  const MatchPlan plan{
      .openings = std::move(openings),
      .pairs = pairs,
      .seed = arguments_.seed + (static_cast<std::uint64_t>(gamesPlayed_) << 32),
      .cutoff = {.flag = interrupted_},
      .enough = std::move(enough),
      .onGame = [&](const MatchGame& played) { observe(played, {&first, &second}); }};
  return playMatch(game_, first.contestant, second.contestant, plan, *team_);
}

void Contest::countRepeats(const Line& line, const std::string& players) {
  std::uint64_t key = line.start().hash() ^ std::hash<std::string>()(players);
  for (const Action action : line.actions()) key = scramble(key + action);
  if (!distinctGames_.insert(key).second) ++repeats_;
  // A few may come by chance, and do no harm.
  if (repetitive_ || repeats_ < 4 || repeats_ * 20 < gamesPlayed_) return;
  repetitive_ = true;
  spdlog::warn(
      "Games are repeating move for move, so the intervals will be too narrow. It takes more "
      "openings.");
}

void Contest::observe(const MatchGame& played, const std::array<const Entrant*, 2>& players) {
  const auto labelOf = [&](Side side) { return players[played.playerOf(side)]->name.label; };
  ++gamesPlayed_;
  countRepeats(played.line, labelOf(Side::White) + '\n' + labelOf(Side::Black));
  std::map<std::size_t, std::string> comments;
  if (!played.forfeit.empty()) {
    std::string& forfeit = comments[played.line.actions().size()];
    forfeit = fmt::format("{} forfeits: {}", nameOf(opponent(played.winner)), played.forfeit);
    spdlog::warn("Game {}: {} as {}", gamesPlayed_, labelOf(opponent(played.winner)), forfeit);
  }
  if (!arguments_.pgn) return;
  // Not before there is a game, or a player that cannot start would cost the file's old ones.
  if (!pgn_) pgn_ = std::make_unique<File>(*arguments_.pgn, O_WRONLY | O_CREAT | O_TRUNC);
  pgn_->write(toPgn(game_, {.headers = {{"Event", "btzero match"},
                                        {"Site", "?"},
                                        {"Date", today()},
                                        {"Round", std::to_string(gamesPlayed_)},
                                        {"White", labelOf(Side::White)},
                                        {"Black", labelOf(Side::Black)}},
                            .line = played.line,
                            .winner = played.winner,
                            .comments = comments}));
}

}  // namespace btz
