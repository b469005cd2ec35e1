#include "apps/web/routes.h"

#include <random>

#include "apps/web/game_view.h"
#include "apps/web/pasted_games.h"
#include "apps/web/varied_player.h"
#include "arena/analysis/analyser.h"
#include "arena/players/levels.h"
#include "arena/players/players.h"
#include "base/input_error.h"
#include "base/io/json.h"
#include "base/system/text_file.h"
#include "core/notation.h"
#include "core/registry.h"

namespace btz {
namespace {

using nlohmann::json;

constexpr const char* kBaselineId = "baseline";
/// WebAssembly has little memory, and commits all that is reserved at once.
constexpr std::size_t kSearchBytes = (sizeof(void*) < 8 ? 128 : 512) << 20;
/// Each side line takes two levels of JSON: a list, and an object in it.
constexpr int kMostNesting = 2 * kDeepestSideLine + 3;
constexpr std::size_t kBaselineBytes = 8 << 20;
constexpr std::uint32_t kPositionNodes = 150'000;
constexpr double kPositionSeconds = 1;
constexpr std::uint32_t kReviewNodes = 10'000;
constexpr double kReviewSeconds = 4;
constexpr std::size_t kLinesShown = 3;
/// The limit on a file's size once it is unpacked.
constexpr std::size_t kMostFileBytes = 1 << 20;
/// The first moves are left partly to chance, or every game would be the same.
constexpr std::size_t kVariedPlies = 6;

/// Null for the baseline. An id outlives the server, and the next may give it to another net; so a
/// request may also say what the net is called.
std::shared_ptr<const Net> opponentsNet(const json& request, const Game& game,
                                        const NetCatalog& catalog) {
  const std::string id = request.value("opponent", kBaselineId);
  if (id == kBaselineId) return nullptr;
  const std::string label = request.value("label", "");
  for (const NetChoice& choice : catalog.list()) {
    // Compare them as JSON, as the page got them, since a file's name need not be UTF-8.
    const bool sameLabel = label.empty() || jsonText(json(choice.label)) == jsonText(json(label));
    if (choice.id == id && choice.game == game.name() && sameLabel) return catalog.load(choice);
  }
  throw InputError(
      "the net {} is no longer there; to go on against another, press Analyse, then Play from here",
      inQuotes(label.empty() ? id : label));
}

PlayerFactory opponentsPlayer(const Game& game, const std::shared_ptr<const Net>& net,
                              bool varied) {
  if (!net) {
    const PlayerFactory baseline = baselinePlayer(game, kBaselineBytes);
    return varied ? variedPlayer(game, baseline) : baseline;
  }
  SearchOptions options{.dirichletAlpha = 0.5F, .dirichletShare = 0.3F};
  if (varied) options.root = RootRule::Dirichlet;
  return netPlayer(game, net, options, Search::capacityForBytes(game, kSearchBytes));
}

/// The catalog's first net for the game. The opponent's net might know nothing yet.
std::pair<std::shared_ptr<const Net>, std::string> analysisNet(const Game& game,
                                                               const NetCatalog& catalog) {
  for (const NetChoice& choice : catalog.list()) {
    if (choice.game == game.name()) return {catalog.load(choice), choice.label};
  }
  return {rolloutNet(game), "Random playouts, as this board has no net"};
}

json setup(const json& /*request*/, const NetCatalog& catalog) {
  json answer{{"nets", json::array()}};
  for (const auto& [id, label, game] : catalog.list())
    answer["nets"].push_back({{"id", id}, {"label", label}, {"game", game}});
  for (const Game& game : registeredGames()) answer["games"].push_back(aboutView(game));
  for (const Level& level : kLevels) answer["levels"].push_back(level.name);
  return answer;
}

json view(const json& request, const NetCatalog& /*catalog*/) {
  const auto [game, record] = gameIn(request);
  if (!request.contains("shown")) return viewOf(game, record, record.line);
  return viewOf(game, record, lineIn(game, record.line.start(), request.at("shown")));
}

json move(const json& request, const NetCatalog& catalog) {
  const auto [game, record] = gameIn(request);
  const Line& line = record.line;
  if (game.isOver(line.position())) throw InputError("the game is over");
  const double level = request.at("level");
  if (level < 1 || level > kLevels.size())
    throw InputError("the levels are 1 to {}", kLevels.size());

  const bool varied = line.actions().size() < kVariedPlies && line.start() == game.start();
  const auto net = opponentsNet(request, game, catalog);
  const Contestant opponent =
      atLevel(game, opponentsPlayer(game, net, varied), !net, static_cast<int>(level));
  const auto player = opponent.player(1);
  player->newGame(0, std::random_device()());
  MoveRequest asked{.slot = 0, .line = &line};
  player->think({&asked, 1}, opponent.limits, {});
  return {{"move", moveText(game, line.position().mover, asked.result.action)},
          {"nodes", asked.result.nodes}};
}

/// For White: null if no win is proven, and below 0 if Black wins.
json whiteWinsIn(Outlook outlook, Side mover) {
  if (signOf(outlook.verdict) == 0) return nullptr;
  return (outlook.won() == (mover == Side::White) ? 1 : -1) * outlook.winnersMoves();
}

json analyse(const json& request, const NetCatalog& catalog) {
  const auto [game, record] = gameIn(request);
  const Position& position = record.line.position();
  const auto [net, label] = analysisNet(game, catalog);
  json answer{{"analyst", label}, {"lines", json::array()}};
  for (const ExaminedMove& examined :
       Analyser(game, net, kPositionNodes).examine(position, {.at = now() + kPositionSeconds})) {
    json line = moveView(game, position, examined.action);
    line["chance"] = forWhite(examined.value, position.mover).chanceToWin();
    line["winsIn"] = whiteWinsIn(examined.outlook, position.mover);
    line["drawn"] = examined.outlook.drawn();
    line["line"] = words(lineText(game, position, examined.line));
    if (answer["lines"].size() < kLinesShown) answer["lines"].push_back(line);
  }
  return answer;
}

json review(const json& request, const NetCatalog& catalog) {
  const auto [game, record] = gameIn(request);
  const Review reviewed = Analyser(game, analysisNet(game, catalog).first, kReviewNodes)
                              .review(record.line, {.at = now() + kReviewSeconds});
  json plies = json::array(
      {{{"chance", reviewed.start.chanceToWin()}, {"judgement", ""}, {"mark", ""}, {"best", ""}}});
  for (const ReviewedMove& played : reviewed.moves) {
    plies.push_back({{"chance", played.value.chanceToWin()},
                     {"judgement", nameOf(played.judgement)},
                     {"mark", markOf(played.judgement)},
                     {"best", moveText(game, played.mover, played.best)}});
  }
  return plies;
}

/// A file travels as a string with one character for each byte, so that it is decoded as any other.
std::string bytesIn(const std::string& utf8) {
  std::string bytes;
  for (unsigned char previous = 0; const unsigned char byte : utf8) {
    if (byte < 0xc0) bytes += static_cast<char>(byte < 0x80 ? byte : previous << 6 | (byte & 0x3f));
    previous = byte;
  }
  return bytes;
}

json read(const json& request, const NetCatalog& /*catalog*/) {
  const std::string text =
      request.contains("file")
          ? textOfFile(bytesIn(request.at("file").get<std::string>()), kMostFileBytes, "the file")
          : request.at("text").get<std::string>();
  json answer = json::array();
  for (ReadGame& one : readPasted(text, Game(request.at("game").get<std::string>()))) {
    // The record's result belongs to moves that could not be read.
    if (!one.fault.empty()) one.record.result = one.game.result(one.record.line.position());
    answer.push_back({{"record", recordView(one.game, one.record)},
                      {"fault", one.fault},
                      {"caveats", one.caveats}});
  }
  return answer;
}

/// The JSON library's own callback for this takes quadratic time on an array of objects.
void checkNesting(std::string_view body) {
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < body.size(); ++at) {
    const char letter = body[at];
    if (letter == '\\') ++at;
    if (letter == '"') quoted = !quoted;
    if (quoted) continue;
    if (letter == '[' || letter == '{') ++depth;
    if (letter == ']' || letter == '}') --depth;
    if (depth > kMostNesting) throw InputError("the request is nested too deeply");
  }
}

}  // namespace

const Route* findRoute(std::string_view path) {
  static constexpr std::array kRoutes{
      Route{"/api/setup", false, setup},    Route{"/api/view", false, view},
      Route{"/api/read", false, read},      Route{"/api/move", true, move},
      Route{"/api/analyse", true, analyse}, Route{"/api/review", true, review}};
  for (const Route& route : kRoutes) {
    if (route.path == path) return &route;
  }
  return nullptr;
}

Reply refusal(int status, const std::string& cause) {
  return {.status = status, .body = jsonText(json{{"error", cause}})};
}

Reply replyTo(const Route& route, std::string_view request, const NetCatalog& catalog) {
  try {
    checkNesting(request);
    return {.status = 200, .body = jsonText(route.answer(parseJson(request), catalog))};
  } catch (const InputError& error) {
    return refusal(400, error.what());
  } catch (const json::exception& error) {
    return refusal(400, inQuotes(error.what()));
  } catch (const std::exception& error) {
    return refusal(500, error.what());
  }
}

}  // namespace btz
