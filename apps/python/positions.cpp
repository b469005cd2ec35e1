#include "apps/python/positions.h"

#include <nanobind/ndarray.h>

#include "api/games.h"
#include "apps/report/drawings.h"
#include "core/notation.h"

namespace btz {
namespace {

using nb::literals::operator""_a;

ActionList legalActionsOf(const GamePosition& of) {
  return of.game().isOver(of.position) ? ActionList() : of.game().legalActions(of.position);
}

nb::list legalMovesOf(const GamePosition& of) {
  const ActionList legal = legalActionsOf(of);
  auto moves = nb::steal<nb::list>(PyList_New(std::ssize(legal)));
  for (Py_ssize_t index = 0; const Action action : legal) {
    const nb::str& text = of.spelled->spelling(of.position.mover, action).object;
    PyList_SET_ITEM(moves.ptr(), index++, text.inc_ref().ptr());
  }
  return moves;
}

Action actionOf(const GamePosition& of, std::string_view move) {
  // Our own spelling is found much faster than any that a person may use.
  for (const Action action : legalActionsOf(of)) {
    if (of.spelled->spelling(of.position.mover, action).text == move) return action;
  }
  return parseMove(of.game(), of.position, move);
}

std::optional<std::string_view> resultOf(const GamePosition& of) {
  const Result result = of.game().result(of.position);
  if (result == Result::Unfinished) return std::nullopt;
  if (result == Result::Draw) return "draw";
  return result == Result::WhiteWins ? "white" : "black";
}

nb::object planesOf(const GamePosition& of) {
  const GameShape& shape = of.game().shape();
  std::vector<float> planes(shape.inputs());
  of.game().denseInput(of.position, planes);
  const auto extent = [](int number) { return static_cast<std::size_t>(number); };
  return nb::ndarray<nb::numpy, float>(
             planes.data(),
             {extent(shape.inputPlanes), extent(shape.board.height), extent(shape.board.width)})
      .cast(nb::rv_policy::copy);
}

std::string diagramOf(const GamePosition& of) {
  const BoardSize board = of.game().shape().board;
  const std::string letters = of.game().letters(of.position);
  std::string text;
  for (int rank = board.height - 1; rank >= 0; --rank) {
    text += fmt::format("{:>2}", rank + 1);
    for (Square square = rank * board.width; square < (rank + 1) * board.width; ++square) {
      const char empty = has(of.game().spec().cells, square) ? '.' : ' ';
      text += {' ', letters[square] != 0 ? letters[square] : empty};
    }
    text += '\n';
  }
  text += "  ";
  for (int file = 0; file < board.width; ++file) text += {' ', static_cast<char>('a' + file)};
  return text;
}

std::string fenOf(const GamePosition& of) { return toFen(of.game(), of.position); }

void bindGame(nb::module_& module) {
  nb::class_<GameHandle>(module, "Game", "The rules of one game, on one board.", nb::is_final())
      .def(
          "__init__",
          [](GameHandle* self, const std::string& name) {
            new (self) GameHandle{&SpelledGame::named(name)};
          },
          "name"_a = kDefaultGame)
      .def_prop_ro(
          "name", [](const GameHandle& of) { return of.game().name(); }, "As `games()` has it.")
      .def_prop_ro(
          "actions", [](const GameHandle& of) { return of.game().shape().actions(); },
          "The length of a net's policy.")
      .def_prop_ro(
          "input_shape",
          [](const GameHandle& of) {
            const GameShape& shape = of.game().shape();
            return nb::make_tuple(shape.inputPlanes, shape.board.height, shape.board.width);
          },
          "That of `Position.planes()`: (planes, ranks, files).")
      .def(
          "start", [](const GameHandle& of) { return GamePosition{of, of.game().start()}; },
          "The first position.")
      .def(
          "position",
          [](const GameHandle& of, std::string_view fen) {
            return GamePosition{of, parseFen(of.game(), fen)};
          },
          "fen"_a, "The position of a FEN. Raises ValueError, which names the fault.")
      .def(
          "__eq__", [](const GameHandle& a, const GameHandle& b) { return a.spelled == b.spelled; },
          nb::is_operator())
      .def("__hash__", [](const GameHandle& of) { return std::hash<void*>()(of.spelled); })
      .def("__reduce__",
           [](const GameHandle& of) {
             return nb::make_tuple(nb::type<GameHandle>(), nb::make_tuple(of.game().name()));
           })
      .def("__repr__",
           [](const GameHandle& of) { return fmt::format("Game('{}')", of.game().name()); });
}

void bindPosition(nb::module_& module) {
  nb::class_<GamePosition>(module, "Position", "A position of a game. It never changes.",
                           nb::is_final())
      .def(
          "__init__",
          [](GamePosition* self, const GameHandle& game, std::string_view fen) {
            new (self) GamePosition{game, parseFen(game.game(), fen)};
          },
          "game"_a, "fen"_a)
      .def_prop_ro(
          "game", [](const GamePosition& of) { return GameHandle{of.spelled}; }, "Its game.")
      .def_prop_ro("fen", fenOf, "As `Game.position` reads it.")
      .def_prop_ro(
          "white_to_move", [](const GamePosition& of) { return of.position.mover == Side::White; },
          "False if Black is to move.")
      .def_prop_ro("result", resultOf, R"(None while it goes on; "white", "black" or "draw".)")
      .def_prop_ro("legal_moves", legalMovesOf, "A new list, which is empty if the game is over.")
      .def(
          "after",
          [](const GamePosition& of, std::string_view move) {
            return GamePosition{{of.spelled}, of.game().after(of.position, actionOf(of, move))};
          },
          "move"_a, "The position after a move. Raises ValueError, which says why it is illegal.")
      .def("action", actionOf, "move"_a, "A legal move's index in a net's policy.")
      .def("planes", planesOf, "What a net sees, from the mover's side: float32 zeros and ones.")
      .def(
          "__eq__",
          [](const GamePosition& a, const GamePosition& b) {
            return a.spelled == b.spelled && a.position == b.position;
          },
          nb::is_operator())
      .def("__hash__", [](const GamePosition& of) { return of.game().hash(of.position); })
      .def("__reduce__",
           [](const GamePosition& of) {
             return nb::make_tuple(nb::type<GamePosition>(),
                                   nb::make_tuple(GameHandle{of.spelled}, fenOf(of)));
           })
      .def("__repr__",
           [](const GamePosition& of) {
             return fmt::format("Position(Game('{}'), '{}')", of.game().name(), fenOf(of));
           })
      .def("__str__", diagramOf)
      .def("_repr_svg_",
           [](const GamePosition& of) { return positionSvg(of.game(), of.position); });
}

}  // namespace

SpelledGame::SpelledGame(Game game)
    : game_(std::move(game)), spellings_(2 * static_cast<std::size_t>(game_.shape().actions())) {}

SpelledGame& SpelledGame::named(const std::string& name) {
  // Never destroyed: its texts could not be, once Python has ended.
  static auto& known = *new std::map<std::string, SpelledGame>;
  if (const auto found = known.find(name); found != known.end()) return found->second;
  const Game game(name);
  return known.try_emplace(game.name(), SpelledGame(game)).first->second;
}

SpelledGame& SpelledGame::of(const Game& game) {
  static auto& rounding = *new std::map<std::string, SpelledGame>;
  if (!game.roundsCounters()) return named(game.name());
  return rounding.try_emplace(game.name(), SpelledGame(game.seenWith(0, 1))).first->second;
}

const SpelledGame::Spelling& SpelledGame::spelling(Side mover, Action action) {
  std::optional<Spelling>& spelling =
      spellings_[(mover == Side::White ? 0 : spellings_.size() / 2) + action];
  if (spelling) return *spelling;
  const std::string text = moveText(game_, mover, action);
  return spelling.emplace(Spelling{.text = text, .object = textOf(text)});
}

void bindPositions(nb::module_& module) {
  bindGame(module);
  bindPosition(module);
  // Where a pickle finds them, whatever becomes of this module.
  for (const char* name : {"Game", "Position"}) module.attr(name).attr("__module__") = "btzero";
  module.def(
      "games",
      [] {
        std::vector<std::string> names;
        for (const ListedGame& listed : listGames()) names.push_back(listed.game.name());
        return names;
      },
      "The games' names. Breakthrough has more boards than these, as in \"breakthrough-9x7\".");
}

}  // namespace btz
