#include <iostream>

#include <nlohmann/json.hpp>
#include <spdlog/spdlog.h>

#include "arena/match.h"
#include "arena/openings.h"
#include "arena/players.h"
#include "base/shared.h"
#include "cli/commands.h"
#include "cli/nets.h"
#include "cli/status_line.h"

namespace btz {
namespace {

constexpr std::string_view kEnginePrefix = "engine:";
constexpr double kDefaultMilliseconds = 10;
constexpr int kOpeningPlies = 4;
/// Reserved for each player; only what its searches reach is ever touched.
constexpr std::size_t kPlayerBytes = std::size_t{1} << 30;

bool namesNet(const std::string& name) {
  return name != "baseline" && name != "rollouts" && name != "random" &&
         !name.starts_with(kEnginePrefix);
}

PlayerFactory playerNamed(const std::string& name, const Game& game,
                          std::span<const LoadedNet> nets) {
  if (name == "baseline") return baseline(game, kPlayerBytes);
  if (name == "random") return randomPlayer(game);
  if (name == "rollouts") return searcher(game, rolloutNet(game), kPlayerBytes);
  if (!namesNet(name)) return outsidePlayer(game, name.substr(kEnginePrefix.size()));
  return searcher(game, std::ranges::find(nets, name, &LoadedNet::name)->net, kPlayerBytes);
}

Limits limitsOf(const EvalArguments& arguments) {
  const double milliseconds =
      arguments.movetime.value_or(arguments.nodes ? kForever : kDefaultMilliseconds);
  return {.nodes = arguments.nodes, .seconds = milliseconds / 1000};
}

std::string toJson(const MatchResult& result) {
  const auto orNull = [](std::optional<double> number) {
    return number ? nlohmann::ordered_json(*number) : nlohmann::ordered_json();
  };
  const auto [elo, low, high] = estimateElo(result.score);
  return nlohmann::ordered_json{
      {"games", result.score.games()}, {"forfeits", result.forfeits.size()},
      {"score", result.score.share()}, {"elo", orNull(elo)},
      {"elo_low", orNull(low)},        {"elo_high", orNull(high)}}
      .dump();
}

}  // namespace

void runEval(const EvalArguments& arguments) {
  std::vector<LoadedNet> nets;
  for (const std::string& name : {arguments.player, arguments.against}) {
    if (namesNet(name)) nets.push_back(loadNet(name));
  }
  const Game game = chooseGame(nets, arguments.game);
  const auto contestant = [&](const std::string& name) {
    return Contestant{.player = playerNamed(name, game, nets), .limits = limitsOf(arguments)};
  };

  const int pairs = (arguments.games + 1) / 2;
  if (arguments.games % 2 != 0)
    spdlog::warn("Games come in pairs, so there will be {}.", 2 * pairs);
  Shared<Score> soFar;
  const MatchPlan plan{.openings = randomOpenings(game, pairs, kOpeningPlies,
                                                  Random(arguments.seed, Stream::Openings, 0)),
                       .pairs = pairs,
                       .seed = arguments.seed,
                       .enough = [&](const Score& score) {
                         soFar.set(score);
                         return false;
                       }};
  if (std::ssize(plan.openings) < pairs) {
    spdlog::warn(
        "Only {} different openings were found, so games repeat and the interval is too narrow.",
        plan.openings.size());
  }

  const MatchResult result = [&] {
    const StatusLine status([&] { return "so far: " + describe(soFar.get()); });
    ThreadTeam team(arguments.threads.value_or(availableCores()));
    return playMatch(game, contestant(arguments.player), contestant(arguments.against), plan, team);
  }();

  for (const std::string& forfeit : result.forfeits) spdlog::warn("Forfeit: {}", forfeit);
  std::cout << (arguments.json ? toJson(result)
                               : fmt::format("{} against {}: {}", arguments.player,
                                             arguments.against, describe(result.score)))
            << '\n';
}

}  // namespace btz
