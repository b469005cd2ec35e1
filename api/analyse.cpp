#include "api/analyse.h"

#include <map>

#include "arena/players/players.h"
#include "base/input_error.h"
#include "base/machine.h"
#include "base/system/log.h"
#include "base/system/text_file.h"
#include "base/thread_pool.h"
#include "catalog/nets.h"
#include "core/notation.h"
#include "core/registry.h"
#include "storage/outputs.h"

namespace btz {
namespace {

constexpr std::uint32_t kNodesInPosition = 200'000;
constexpr std::uint32_t kNodesInGame = 10'000;

/// Chooses a net for each game, and warns where it is not the one that the user would expect.
class AnalysisNets {
 public:
  AnalysisNets(const AnalyseOptions& options, MakeNet makeNet)
      : makeNet_(std::move(makeNet)), netGiven_(options.net.has_value()) {
    if (options.game) namedGame_ = Game(*options.game);
    if (!options.net) return;
    const NamedModels models({&*options.net, 1}, options.game);
    namedGame_ = models.game();
    nets_[models.game().name()] = models.net(*options.net, makeNet_);
  }

  /// That of the options' game or net, if either is given.
  [[nodiscard]] const std::optional<Game>& namedGame() const { return namedGame_; }

  std::shared_ptr<const Net> forGame(const Game& game) {
    std::shared_ptr<const Net>& net = nets_[game.name()];
    if (net) return net;
    if (const auto shipped = shippedModel(game)) {
      if (netGiven_)
        logWarning("--net does not play {}, so the shipped net goes over that.", game.name());
      net = makeNet_(*shipped);
    } else {
      logWarning(
          "There is no net for {0}, so chances come from random games, and only proofs are sure. "
          "To train one: btzero train quick --set game={0}",
          game.name());
      net = rolloutNet(game);
    }
    return net;
  }

 private:
  MakeNet makeNet_;
  bool netGiven_;
  std::optional<Game> namedGame_;
  std::map<std::string, std::shared_ptr<const Net>> nets_;
};

/// Also prepares `out`, which must not be that file.
std::string textOfRecords(const std::string& file, const AnalyseOptions& options,
                          const std::optional<std::string>& out) {
  const std::string path = file == "-" ? "/dev/stdin" : file;
  std::string bytes = readFile(path, kMaxRecordBytes);
  if (out) {
    preparedOutput(*out, std::array{path, options.net.value_or("")}, bytes);
  }
  return textOfFile(std::move(bytes), kMaxRecordBytes, path);
}

/// Not reviewed yet.
std::vector<ReviewedGame> gamesIn(const std::string& text, const std::string& file,
                                  const std::optional<Game>& usual) {
  std::vector<ReviewedGame> games;
  withOrigin(file, [&] {
    forEachGame(text, usual, [&](ReadGame&& read) {
      games.push_back({.read = std::move(read), .review = {}, .number = games.size() + 1});
    });
  });
  if (games.empty()) throw InputError("{} holds no games", file);
  return games;
}

void keepGamesOf(const std::string& player, bool onlyLosses, std::vector<ReviewedGame>& games) {
  std::erase_if(games, [&](const ReviewedGame& game) {
    const GameRecord& record = game.read.record;
    return std::ranges::none_of(std::array{Side::White, Side::Black}, [&](Side side) {
      return playerName(record, side) == player &&
             (!onlyLosses || record.result == winFor(opponent(side)));
    });
  });
  if (games.empty()) logWarning("{} lost none of these games.", inQuotes(player));
}

void reviewAll(std::vector<ReviewedGame>& games, AnalysisNets& nets, const AnalyseOptions& options,
               Monitor& monitor) {
  std::vector<std::shared_ptr<const Net>> netOf;
  netOf.reserve(games.size());
  for (const ReviewedGame& game : games) netOf.push_back(nets.forGame(game.read.game));
  std::atomic<std::size_t> next = 0;
  std::atomic<int> done = 0;
  const ShownStatus shown(
      monitor, [&] { return Status{.shareDone = 1.0 * done / static_cast<double>(games.size())}; });
  ThreadPool(options.threads.value_or(availableCores())).run([&](int /*thread*/) {
    std::optional<Analyser> analyser;
    const Net* inUse = nullptr;
    for (std::size_t index = next++; index < games.size(); index = next++, ++done) {
      auto& [read, review, number] = games[index];
      if (std::exchange(inUse, netOf[index].get()) != netOf[index].get() || !analyser) {
        analyser.emplace(read.game, netOf[index], options.nodes.value_or(kNodesInGame));
      }
      review = analyser->review(read.record.line);
    }
  });
}

/// Built by hand, since an ordered object would search all its keys for each new one. Of two
/// headers with one name, the later value counts.
Json headersJson(const GameRecord& record) {
  Json::object_t headers;
  headers.reserve(record.headers.size());
  std::map<std::string_view, std::size_t> places;
  for (const auto& [name, value] : record.headers) {
    const auto [place, isNew] = places.emplace(name, headers.size());
    if (isNew) headers.emplace_back(name, nullptr);
    std::next(headers.begin(), static_cast<std::ptrdiff_t>(place->second))->second = value;
  }
  return headers;
}

/// Three decimals, without the noise of a float's last bits.
double rounded(double number) { return std::round(number * 1000) / 1000; }

std::string sideJson(Side side) { return lowerCase(nameOf(side)); }

Json toJson(const SideSummary& summary) {
  const auto& [moves, counts, meanLoss] = summary;
  return {{"inaccuracies", counts[1]},
          {"mistakes", counts[2]},
          {"blunders", counts[3]},
          {"mean_loss", rounded(meanLoss)}};
}

}  // namespace

PositionAnalysis analysePosition(const std::string& fen, const AnalyseOptions& options,
                                 const Backend& backend) {
  AnalysisNets nets(options, backend.netMaker());
  const Game game = nets.namedGame().value_or(gameOfFen(fen));
  const Position position = parseFen(game, fen);
  Analyser analyser(game, nets.forGame(game), options.nodes.value_or(kNodesInPosition));
  return {.game = game, .position = position, .moves = analyser.examine(position)};
}

std::vector<PlayerSummary> GamesAnalysis::summaries() const {
  std::vector<PlayerSummary> all = playerSummaries(games);
  if (!player) return all;
  const auto found = std::ranges::find(all, *player, &PlayerSummary::name);
  return {found != all.end() ? *found : PlayerSummary{.name = *player}};
}

GamesAnalysis analyseGames(const std::string& file, const std::optional<std::string>& out,
                           const AnalyseOptions& options, const Backend& backend,
                           Monitor& monitor) {
  AnalysisNets nets(options, backend.netMaker());
  std::vector<ReviewedGame> games =
      gamesIn(textOfRecords(file, options, out), file, nets.namedGame());
  std::optional<std::string> player;
  if (options.player) {
    player = playerMeant(games, *options.player);
    keepGamesOf(*player, options.losses, games);
  }
  for (const auto& [read, review, number] : games) {
    for (const std::string& caveat : read.caveats)
      logWarning("{}: game {}, {}", file, number, caveat);
    if (!read.fault.empty()) logWarning("{}: game {}, {}", file, number, read.fault);
  }

  if (!games.empty()) reviewAll(games, nets, options, monitor);
  if (out) {
    writeAtomically(*out, [&](File& annotated) {
      for (const ReviewedGame& game : games) annotated.write(annotatedPgn(game));
    });
  }
  return {.games = std::move(games), .player = player};
}

Json toJson(const PositionAnalysis& analysis) {
  const auto& [game, position, moves] = analysis;
  Json json{{"game", game.name()}, {"fen", toFen(game, position)}, {"moves", Json::array()}};
  for (const ExaminedMove& move : moves) {
    json["moves"].push_back({{"move", moveText(game, position.mover, move.action)},
                             {"prior", move.prior},
                             {"visits", move.visits},
                             {"value", move.value.expected()},
                             {"wins_in", winsInJson(move.outlook)},
                             {"line", words(lineText(game, position, move.line))}});
    if (game.spec().mayDraw) json["moves"].back()["drawn"] = move.outlook.drawn();
  }
  return json;
}

Json toJson(const ReviewedGame& reviewed) {
  const auto& [read, review, number] = reviewed;
  const Game& game = read.game;
  // Objects get their room first and then their keys one by one, since a list in braces, or an
  // object that grows, copies every value.
  const auto objectFor = [](std::size_t keys) {
    Json object = Json::object();
    object.get_ref<Json::object_t&>().reserve(keys);
    return object;
  };
  Json json = objectFor(10);
  json["number"] = number;
  json["game"] = game.name();
  json["headers"] = headersJson(read.record);
  json["fen"] = toFen(game, read.record.line.start());
  const std::optional<Side> winner = winnerOf(read.record.result);
  json["winner"] = winner ? Json(sideJson(*winner)) : Json();
  if (game.spec().mayDraw) json["drawn"] = read.record.result == Result::Draw;
  json["error"] = read.fault.empty() ? Json() : Json(read.fault);
  json["warnings"] = read.caveats;
  Json& plies = json["moves"] = Json::array();
  for (const ReviewedMove& move : review.moves) {
    const bool sound = move.judgement == Judgement::Sound;
    Json& ply = plies.emplace_back(objectFor(7));
    ply["move"] = moveText(game, move.mover, move.action);
    ply["side"] = sideJson(move.mover);
    ply["white_chance"] = rounded(move.value.chanceToWin());
    ply["wins_in"] = winsInJson(move.outlook);
    if (game.spec().mayDraw) ply["drawn"] = move.outlook.drawn();
    ply["loss"] = rounded(move.loss);
    ply["judgement"] = sound ? Json() : Json(nameOf(move.judgement));
    ply["better"] = sound ? Json() : Json(moveText(game, move.mover, move.best));
  }
  for (const Side side : {Side::White, Side::Black}) {
    json["summary"][sideJson(side)] = toJson(summaryOf(review, side));
  }
  return json;
}

Json toJson(const PlayerSummary& summary) {
  Json json{{"name", summary.name},   {"games", summary.games},   {"wins", summary.wins},
            {"draws", summary.draws}, {"losses", summary.losses}, {"moves", summary.moves.moves}};
  json.update(toJson(summary.moves));
  Json& worst = json["worst"] = Json::array();
  for (const GameMove& bad : summary.worst) {
    const Game& game = bad.game->read.game;
    const ReviewedMove& move = bad.move();
    worst.push_back({{"game", bad.game->number},
                     {"move_number", bad.number()},
                     {"side", sideJson(move.mover)},
                     {"fen", toFen(game, bad.before())},
                     {"move", moveText(game, move.mover, move.action)},
                     {"better", moveText(game, move.mover, move.best)},
                     {"loss", rounded(move.loss)},
                     {"judgement", nameOf(move.judgement)}});
  }
  return json;
}

}  // namespace btz
