#include "apps/web/game_view.h"

#include <fmt/format.h>

#include "base/input_error.h"
#include "core/notation.h"

namespace btz {
namespace {

using nlohmann::json;

std::string sideView(Side side) { return lowerCase(nameOf(side)); }

std::string resultView(Result result) {
  return std::array{"", "white", "black", "draw"}[static_cast<int>(result)];
}

std::vector<std::string> namesOf(const Game& game, Bits128 squares, Side viewer) {
  std::vector<std::string> names;
  forEachSquare(squares, [&](Square square) { names.push_back(game.squareName(square, viewer)); });
  return names;
}

/// A move off the board is written straight ahead, whichever way the piece goes. These are the
/// squares of its last rank that a clear line leads to, straight ahead first.
std::vector<std::string> exitsOf(const Game& game, const Position& position, Move step) {
  const BoardSize board = game.shape().board;
  const int ranks = (step.to - step.from) / board.width;
  std::vector<std::string> exits;
  for (const int slant : {0, -1, 1}) {
    const int file = step.from % board.width + slant * ranks;
    if (file < 0 || file >= board.width) continue;
    const int stride = board.width + slant;
    Bits128 path = 0;
    for (int rank = 1; rank < ranks; ++rank) path |= bit<Bits128>(step.from + rank * stride);
    if ((path & (position.sets[0] | position.sets[1])) != 0) continue;
    exits.push_back(game.squareName(step.from + ranks * stride, position.mover));
  }
  return exits;
}

/// Each move with its side and number.
json playedView(const Game& game, const Line& line, int firstNumber = 1) {
  json moves = json::array();
  const std::vector<int> numbers = moveNumbers(game, line, firstNumber);
  Position position = line.start();
  for (std::size_t ply = 0; const Action action : line.actions()) {
    json& played = moves.emplace_back(moveView(game, position, action));
    played["side"] = sideView(position.mover);
    played["number"] = numbers[ply++];
    position = game.after(position, action);
  }
  return moves;
}

void addField(const Game& game, const Position& position, const PositionField& field, json& view) {
  const auto entryOf = [&](Side side) { return field.index + (side == position.mover ? 0 : 1); };
  const auto squaresIn = [&](int set) { return namesOf(game, position.sets[set], position.mover); };
  switch (field.kind) {
    case PositionField::Kind::Pieces:
      for (const Side side : {Side::White, Side::Black}) {
        for (const std::string& name : squaresIn(entryOf(side))) {
          view["pieces"][name] = sideView(side);
          if (field.index > 0) view["kinds"][name] = std::string(1, field.letter);
        }
      }
      break;
    case PositionField::Kind::Obstacles:
      for (const std::string& name : squaresIn(field.index)) view["obstacles"].push_back(name);
      break;
    case PositionField::Kind::OneSquare:
      for (const std::string& name : squaresIn(field.index)) {
        view["notes"].push_back(fmt::format("{}: {}", field.name, name));
      }
      break;
    case PositionField::Kind::Hidden:
      break;
    case PositionField::Kind::Counter:
      view["notes"].push_back(fmt::format("{}: {}", field.name, position.counters[field.index]));
      break;
    case PositionField::Kind::SideCounters:
      view["notes"].push_back(fmt::format("{}: White {}, Black {}", field.name,
                                          position.counters[entryOf(Side::White)],
                                          position.counters[entryOf(Side::Black)]));
  }
}

json positionView(const Game& game, const Position& position) {
  const ActionList legal = game.legalActions(position);
  const TurnInProgress turn = game.rules().turnInProgress(position);
  json view{{"fen", toFen(game, position)},
            {"mover", sideView(position.mover)},
            {"movesLeft", turn.movesLeft},
            {"pieces", json::object()},
            {"kinds", json::object()},
            {"obstacles", json::array()},
            {"notes", json::array()},
            {"frozen", namesOf(game, legal.empty() ? 0 : turn.frozen, position.mover)},
            {"legal", json::array()}};
  for (const PositionField& field : game.fields()) addField(game, position, field, view);
  for (const Action action : legal) view["legal"].push_back(moveView(game, position, action));
  return view;
}

json boardView(const Game& game) {
  const GameSpec& spec = game.spec();
  json view{{"files", game.shape().board.width},
            {"ranks", game.shape().board.height},
            {"cells", namesOf(game, spec.cells, Side::White)},
            {"hexagons", spec.drawnAs == Cells::Hexagons},
            {"turns", game.viewer(Side::Black) == Side::Black},
            {"piece", game.fields()[0].name},
            {"kinds", json::object()},
            {"obstacle", ""},
            {"specialMove", spec.specialMove}};
  for (const PositionField& field : game.fields()) {
    if (field.kind == PositionField::Kind::Pieces)
      view["kinds"][std::string(1, field.letter)] = field.name;
    if (field.kind == PositionField::Kind::Obstacles) view["obstacle"] = field.name;
  }
  return view;
}

/// The other squares that a placement could end on under the same name, such as the rest of a file
/// that a disc is dropped into.
std::vector<std::string> namesakesOf(const Game& game, Side mover, Action action) {
  const std::string text = moveText(game, mover, action);
  const int perSquare = game.shape().actionsPerSquare;
  std::vector<std::string> squares;
  for (Square square = 0; square < game.shape().board.squares(); ++square) {
    const auto other = static_cast<Action>(square * perSquare + action % perSquare);
    if (other != action && moveText(game, mover, other) == text) {
      squares.push_back(game.squareName(square, mover));
    }
  }
  return squares;
}

/// The moves of a game or a side line, and those of its own side lines.
template <class Noted>
json treeView(const Game& game, const Noted& noted, int firstNumber) {
  json view{{"moves", playedView(game, noted.line, firstNumber)}, {"variations", json::array()}};
  const std::vector<int> numbers = moveNumbers(game, noted.line, firstNumber);
  for (const SideLine& side : noted.variations)
    view["variations"].push_back(treeView(game, side, numbers[side.branch]));
  return view;
}

/// A game or a side line as the page keeps it.
template <class Noted>
json notedView(const Game& game, const Noted& noted) {
  const auto listOf = [](const TextByPly& texts) {
    std::vector<std::string> list(texts.empty() ? 0 : texts.rbegin()->first + 1);
    for (const auto& [plies, text] : texts) list[plies] = text;
    return list;
  };
  json view{{"moves", words(lineText(game, noted.line.start(), noted.line.actions()))},
            {"comments", listOf(noted.comments)},
            {"marks", listOf(noted.marks)},
            {"variations", json::array()}};
  for (const SideLine& side : noted.variations)
    view["variations"].emplace_back(notedView(game, side))["branch"] = side.branch;
  return view;
}

TextByPly textsIn(const json& given, const char* key) {
  TextByPly texts;
  for (std::size_t plies = 0;
       const std::string& text : given.value(key, std::vector<std::string>())) {
    if (!text.empty()) texts[plies] = text;
    ++plies;
  }
  return texts;
}

/// The other way: `noted` has its moves, and gets the rest.
template <class Noted>
void addNotesIn(const Game& game, const json& given, Noted& noted) {
  noted.comments = textsIn(given, "comments");
  noted.marks = textsIn(given, "marks");
  if (!given.contains("variations")) return;
  const std::vector<Position> positions = positionsOf(game, noted.line);
  for (const json& variation : given.at("variations")) {
    const std::size_t branch = variation.at("branch");
    if (branch >= positions.size() || variation.at("moves").empty())
      throw InputError("a variation must have a move, and begin in its line");
    SideLine side{.branch = branch, .line = lineIn(game, positions[branch], variation.at("moves"))};
    addNotesIn(game, variation, side);
    noted.variations.push_back(std::move(side));
  }
}

}  // namespace

Line lineIn(const Game& game, const Position& start, const json& moves) {
  Line line(start);
  for (const std::string& move : moves.get<std::vector<std::string>>()) {
    line.play(game, parseMove(game, line.position(), move));
  }
  return line;
}

std::pair<Game, GameRecord> gameIn(const json& request) {
  const json& given = request.at("record");
  const Game game(given.at("game").get<std::string>());
  const std::string fen = given.at("fen");
  const Position start = fen.empty() ? game.start() : parseFen(game, fen);
  GameRecord record{.headers = given.at("headers"), .line = lineIn(game, start, given.at("moves"))};
  addNotesIn(game, given, record);
  const std::string winner = given.at("winner");
  if (!winner.empty()) record.result = winner == "white" ? Result::WhiteWins : Result::BlackWins;
  if (winner == "draw" && game.spec().mayDraw) record.result = Result::Draw;
  if (game.isOver(record.line.position())) record.result = game.result(record.line.position());
  return {game, record};
}

json recordView(const Game& game, const GameRecord& record) {
  json view = notedView(game, record);
  view["game"] = game.name();
  view["fen"] = toFen(game, record.line.start());
  view["winner"] = resultView(record.result);
  json& headers = view["headers"] = json::array();
  for (const auto& [name, value] : record.headers) headers.push_back(json::array({name, value}));
  return view;
}

json moveView(const Game& game, const Position& position, Action action) {
  const Move move = game.move(action).value_or(Move{});
  const auto nameOf = [&](Square square) {
    return square == kNoSquare ? "" : game.squareName(square, position.mover);
  };
  json view{{"move", moveText(game, position.mover, action)},
            {"from", nameOf(move.from)},
            {"to", nameOf(move.to)}};
  if (move.piece != 0) view["piece"] = std::string(1, move.piece);
  if (move.to >= game.shape().board.squares()) view["exits"] = exitsOf(game, position, move);
  if (move.from == kNoSquare && move.to != kNoSquare && game.rules().spell(move)) {
    view["namesakes"] = namesakesOf(game, position.mover, action);
  }
  return view;
}

json aboutView(const Game& game) {
  const GameSpec& spec = game.spec();
  return {{"name", spec.series},
          {"title", spec.title},
          {"credit", spec.credit},
          {"rules", split(spec.rules, '\n')}};
}

json viewOf(const Game& game, const GameRecord& record, const Line& shown) {
  json view{{"game", game.name()},
            {"about", aboutView(game)},
            {"board", boardView(game)},
            {"pgn", toPgn(game, record)},
            {"winner", resultView(record.result)},
            {"ending", nullptr}};
  view.update(treeView(game, record, 1));
  const json played = playedView(game, shown);
  Position position = shown.start();
  view["plies"].push_back(positionView(game, position));
  for (std::size_t ply = 0; const Action action : shown.actions()) {
    position = game.after(position, action);
    view["plies"].emplace_back(positionView(game, position))["played"] = played[ply++];
  }
  if (game.isOver(position)) {
    view["ending"] = {{"winner", resultView(game.result(position))},
                      {"reason", endingText(game, position)}};
  }
  return view;
}

}  // namespace btz
