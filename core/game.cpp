#include "core/game.h"

#include <algorithm>

#include "base/input_error.h"
#include "core/conformance.h"
#include "core/notation.h"

namespace btz {
namespace {

/// Calls `builtIn` with the rules, or `custom` with the `CustomGame`.
template <class BuiltIn, class Custom>
auto byKind(const Game& game, const BuiltIn& builtIn, const Custom& custom) {
  return game.visit([&]<class Rules>(const Rules& rules) {
    if constexpr (GameRules<Rules>) {
      return builtIn(rules);
    } else {
      return custom(rules.game());
    }
  });
}

GameShape shapeOf(const Game& game) {
  return byKind(
      game,
      []<class Rules>(const Rules& rules) {
        using Planes = decltype(Rules::inputPlanes(rules.grid(), rules.rawPlanes({})));
        static_assert(std::tuple_size_v<Planes> <= kMaxInputPlanes);
        return GameShape{.board = rules.grid().size(),
                         .rawPlanes = Rules::kRawPlanes,
                         .inputPlanes = std::tuple_size_v<Planes>,
                         .actionsPerSquare = Rules::kActionsPerSquare};
      },
      [](const CustomGame& custom) {
        return GameShape{.board = custom.spec().board,
                         .rawPlanes = custom.rawPlaneCount(),
                         .inputPlanes = static_cast<int>(custom.planeProgram().outputs.size()),
                         .actionsPerSquare = custom.actions().perSquare()};
      });
}

std::vector<PositionField> fieldsOf(const Game& game) {
  if (game.custom() != nullptr) return game.custom()->fields();
  const About& about = game.about();
  std::vector<PositionField> fields{
      {.kind = PositionField::Kind::Pieces, .name = about.piece, .letter = 'P'}};
  if (!about.obstacle.empty()) {
    fields.push_back({.kind = PositionField::Kind::Obstacles,
                      .name = about.obstacle,
                      .letter = '*',
                      .index = 2});
  }
  return fields;
}

Position startOf(const Game& game) {
  return byKind(
      game, [](const auto& rules) { return Position::of(rules.start()); },
      [&](const CustomGame& custom) {
        try {
          return parseFen(game, custom.spec().start);
        } catch (const InputError& error) {
          throw InputError("the .start of {}: {}", game.name(), error.what());
        }
      });
}

}  // namespace

Game::Game(std::string_view name) : Game(findRules(name)) {
  if (custom() != nullptr) checkRulesOnce(*this);
}

Game::Game(NamedRules rules) : named_(std::move(rules)), shape_(shapeOf(*this)) {
  // Reading the start needs the fields.
  const auto layout = std::make_shared<Layout>(Layout{.fields = fieldsOf(*this)});
  layout_ = layout;
  layout->start = startOf(*this);
}

Game Game::withRoundedCounters() const {
  if (custom() == nullptr || !custom()->withRoundedCounters().roundsCounters()) return *this;
  return Game(NamedRules{.name = name(), .rules = CustomRules(custom()->withRoundedCounters())});
}

Bits128 Game::cells() const {
  return byKind(
      *this, [](const auto& rules) { return Bits128{rules.cells()}; },
      [](const CustomGame& custom) { return custom.cells(); });
}

bool Game::goalReached(const Position& position) const {
  return byKind(
      *this,
      [&]<class Rules>(const Rules& rules) {
        return rules.goalReached(position.as<typename Rules::State>());
      },
      [&](const CustomGame& custom) { return custom.result(position) != Result::Unfinished; });
}

ActionList Game::legalActions(const Position& position) const {
  ActionList actions;
  visit(position,
        [&](const auto& rules, const auto& state) { rules.legalActions(state, actions); });
  return actions;
}

Position Game::after(const Position& position, Action action) const {
  return visit(position, [&](const auto& rules, const auto& state) {
    return Position::of(rules.after(state, action));
  });
}

std::optional<Move> Game::move(Action action) const {
  return byKind(
      *this,
      [&](const auto& rules) {
        const std::optional<Step> step = rules.step(action);
        return step ? std::optional(Move{.from = step->from, .to = step->to}) : std::nullopt;
      },
      [&](const CustomGame& custom) { return custom.actions().move(action); });
}

std::uint64_t Game::hash(const Position& position) const {
  return visit(position, [](const auto& /*rules*/, const auto& state) { return state.hash(); });
}

Result Game::result(const Position& position) const {
  const Outlook known = outlook(position);
  if (!known.decided() || known.plies > 0) return Result::Unfinished;
  if (known.drawn()) return Result::Draw;
  return winFor(known.won() ? position.mover : opponent(position.mover));
}

int Game::pieceCount(const Position& position, Side side) const {
  int pieces = 0;
  for (const PositionField& field : fields()) {
    if (field.kind != PositionField::Kind::Pieces) continue;
    pieces += count(position.sets[field.index + (side == position.mover ? 0 : 1)]);
  }
  return pieces;
}

std::string Game::letters(const Position& position) const {
  std::string letters(shape_.board.squares(), '\0');
  for (const PositionField& field : fields()) {
    for (int nth = 0; field.isOnBoard() && nth < field.entries(); ++nth) {
      const bool black = field.entries() == 2 && (nth == 0) == (position.mover == Side::Black);
      forEachSquare(position.sets[field.index + nth], [&](Square square) {
        letters[shape_.board.seenBy(viewer(position.mover), square)] =
            static_cast<char>(black ? field.letter - 'A' + 'a' : field.letter);
      });
    }
  }
  return letters;
}

Outlook Game::survey(const Position& position, ActionList& worthTrying) const {
  return visit(position, [&](const auto& rules, const auto& state) {
    return rules.survey(state, worthTrying);
  });
}

Outlook Game::outlook(const Position& position) const {
  ActionList unused;
  return survey(position, unused);
}

Action Game::randomOpeningMove(const Position& position, const ActionList& actions,
                               Random& random) const {
  const auto lead = [&](const Position& at) {
    return pieceCount(at, position.mover) - pieceCount(at, opponent(position.mover));
  };
  const int before = lead(position);
  ActionList sound;
  for (const Action action : actions) {
    if (lead(after(position, action)) >= before) sound.push(action);
  }
  const ActionList& choices = sound.empty() ? actions : sound;
  return choices[random.below(choices.size())];
}

Position Game::mirrored(const Position& position) const {
  return byKind(
      *this,
      [&]<class Rules>(const Rules& rules) {
        auto state = position.as<typename Rules::State>();
        state.mine = rules.mirroredSquares(state.mine);
        state.theirs = rules.mirroredSquares(state.theirs);
        state.marked = rules.mirroredSquares(state.marked);
        return Position::of(state);
      },
      [&](const CustomGame& custom) { return custom.mirrored(position); });
}

Action Game::mirrored(Action action) const {
  const auto image = [&](const auto& rules) { return rules.mirrored(action); };
  return byKind(*this, image, image);
}

void Game::features(const Position& position, Features& words) const {
  byKind(
      *this,
      [&]<class Rules>(const Rules& rules) {
        const auto raw = rules.rawPlanes(position.as<typename Rules::State>());
        std::size_t next = 0;
        for (const auto plane : Rules::inputPlanes(rules.grid(), raw)) {
          words[next++] = lowHalf(plane);
          if constexpr (sizeof plane > sizeof(Bits64)) words[next++] = highHalf(plane);
        }
      },
      [&](const CustomGame& custom) { custom.features(position, words); });
}

void Game::denseInput(const Position& position, std::span<float> input) const {
  Features words;
  features(position, words);
  std::ranges::fill(input, 0.0F);
  for (int word = 0; word < shape_.featureWords(); ++word) {
    const int first = shape_.inputIndex(word, 0);
    forEachSquare(words[word], [&](int bitInWord) { input[first + bitInWord] = 1; });
  }
}

std::vector<RawPlane> Game::rawPlanes() const {
  if (custom() != nullptr) return custom()->rawPlanes();
  std::vector<RawPlane> planes(shape_.rawPlanes);
  for (int index = 0; RawPlane& plane : planes) {
    plane = {.partner = index < 2 ? 1 - index : index, .turned = true};
    ++index;
  }
  return planes;
}

std::vector<std::uint8_t> Game::publicPlanes(const Position& position) const {
  const int squares = shape_.board.squares();
  const bool black = position.mover == Side::Black;
  std::vector<std::uint8_t> planes((shape_.rawPlanes + 1UL) * squares);
  std::fill_n(planes.begin() + 2 * squares, squares, black ? 1 : 0);
  for (int raw = 0; const auto [partner, turned] : rawPlanes()) {
    const Bits128 plane = byKind(
        *this,
        [&]<class Rules>(const Rules& rules) {
          return Bits128{rules.rawPlanes(position.as<typename Rules::State>())[raw]};
        },
        [&](const CustomGame& custom) { return custom.rawPlane(position, raw); });
    const int index = black ? partner : raw;
    const int first = (index < 2 ? index : index + 1) * squares;
    const Side view = turned ? position.mover : Side::White;
    forEachSquare(plane,
                  [&](Square square) { planes[first + shape_.board.seenBy(view, square)] = 1; });
    ++raw;
  }
  return planes;
}

PlaneProgram Game::planeProgram() const {
  return byKind(
      *this,
      []<class Rules>(const Rules& /*rules*/) {
        PlaneProgram program;
        std::array<PlaneProgram::Plane, Rules::kRawPlanes> raw{};
        for (int index = 0; index < Rules::kRawPlanes; ++index) raw[index] = program.raw(index);
        const auto outputs = Rules::inputPlanes(program, raw);
        program.outputs.assign(outputs.begin(), outputs.end());
        return program;
      },
      [](const CustomGame& custom) { return custom.planeProgram(); });
}

std::vector<Game> registeredGames(std::vector<std::string>* faults) {
  std::vector<Game> games;
  for (const std::string& name : registeredNames()) {
    try {
      games.emplace_back(findRules(name));
    } catch (const InputError& error) {
      if (faults != nullptr) faults->emplace_back(error.what());
    }
  }
  return games;
}

}  // namespace btz
