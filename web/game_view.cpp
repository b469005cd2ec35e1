#include "web/game_view.h"

#include <fmt/format.h>

#include "core/notation.h"

namespace btz {
namespace {

using nlohmann::json;

std::string sideView(Side side) { return lowerCase(nameOf(side)); }

std::string endingOf(const Game& game, const Position& position, Side winner) {
  const bool winnerToMove = position.mover == winner;
  const BoardSize board = game.shape().board;
  bool onFarRank = false;
  forEachSquare(winnerToMove ? position.mine : position.theirs, [&](Square square) {
    onFarRank = onFarRank || square / board.width == (winnerToMove ? board.height - 1 : 0);
  });
  if ((winnerToMove ? position.theirs : position.mine) == 0) {
    return fmt::format("{} has no pawns left", nameOf(opponent(winner)));
  }
  if (onFarRank) return fmt::format("{} broke through to the far rank", nameOf(winner));
  return fmt::format("{} has no legal move", nameOf(opponent(winner)));
}

json positionView(const Game& game, const Position& position) {
  json view{{"fen", toFen(game, position)},
            {"mover", sideView(position.mover)},
            {"pieces", json::object()},
            {"legal", json::array()}};
  for (const Side side : {Side::White, Side::Black}) {
    forEachSquare(side == position.mover ? position.mine : position.theirs, [&](Square square) {
      view["pieces"][game.shape().board.name(square, position.mover)] = sideView(side);
    });
  }
  for (const Action action : game.legalActions(position)) {
    view["legal"].push_back(moveView(game, position.mover, action));
  }
  return view;
}

}  // namespace

std::pair<Game, GameRecord> gameIn(const json& request) {
  const json& given = request.at("record");
  const Game game(given.at("game").get<std::string>());
  const std::string fen = given.at("fen");
  GameRecord record{.headers = given.at("headers"),
                    .line = Line(fen.empty() ? game.start() : parseFen(game, fen))};
  for (const std::string& move : given.at("moves").get<std::vector<std::string>>()) {
    record.line.play(game, parseMove(game, record.line.position(), move));
  }
  for (std::size_t plies = 0;
       const std::string& comment : given.at("comments").get<std::vector<std::string>>()) {
    if (!comment.empty()) record.comments[plies] = comment;
    ++plies;
  }
  const std::string winner = given.at("winner");
  if (!winner.empty()) record.winner = winner == "white" ? Side::White : Side::Black;
  if (const auto byRules = game.winner(record.line.position())) record.winner = byRules;
  return {game, record};
}

json recordView(const Game& game, const GameRecord& record) {
  const Line& line = record.line;
  std::vector<std::string> comments(line.actions().size() + 1);
  for (const auto& [plies, comment] : record.comments) comments[plies] = comment;
  json headers = json::array();
  for (const auto& [name, value] : record.headers) headers.push_back(json::array({name, value}));
  return {{"game", game.name()},
          {"fen", toFen(game, line.start())},
          {"moves", words(lineText(game, line.start(), line.actions()))},
          {"headers", headers},
          {"comments", comments},
          {"winner", record.winner ? sideView(*record.winner) : ""}};
}

json moveView(const Game& game, Side mover, Action action) {
  const auto [from, to] = game.step(action).value_or(Step{});
  const BoardSize board = game.shape().board;
  return {{"move", moveText(game, mover, action)},
          {"from", board.name(from, mover)},
          {"to", board.name(to, mover)}};
}

json viewOf(const Game& game, const GameRecord& record) {
  const BoardSize board = game.shape().board;
  json view{{"game", game.name()},
            {"width", board.width},
            {"height", board.height},
            {"pgn", toPgn(game, record)},
            {"ending", nullptr}};
  const std::vector<int> numbers = moveNumbers(game, record.line);
  Position position = record.line.start();
  view["plies"].push_back(positionView(game, position));
  for (std::size_t ply = 0; const Action action : record.line.actions()) {
    json played = moveView(game, position.mover, action);
    played["side"] = sideView(position.mover);
    played["number"] = numbers[ply++];
    position = game.after(position, action);
    view["plies"].emplace_back(positionView(game, position))["played"] = played;
  }
  if (const auto winner = game.winner(position)) {
    view["ending"] = {{"winner", sideView(*winner)}, {"reason", endingOf(game, position, *winner)}};
  }
  return view;
}

}  // namespace btz
