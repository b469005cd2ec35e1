#include "core/game.h"

#include <algorithm>

namespace btz {

Game::Game(std::string_view name)
    : named_(findRules(name)), shape_(visit([]<class Rules>(const Rules& rules) {
        using Planes = decltype(Rules::inputPlanes(rules.grid(), rules.rawPlanes({})));
        static_assert(std::tuple_size_v<Planes> <= kMaxInputPlanes);
        return GameShape{.board = rules.grid().size(),
                         .rawPlanes = Rules::kRawPlanes,
                         .inputPlanes = std::tuple_size_v<Planes>,
                         .actionsPerSquare = Rules::kActionsPerSquare};
      })) {}

const About& Game::about() const {
  return *visit([]<class Rules>(const Rules& /*rules*/) { return &Rules::kAbout; });
}

Bits128 Game::cells() const {
  return visit([](const auto& rules) { return Bits128{rules.cells()}; });
}

bool Game::goalReached(const Position& position) const {
  return visit(position,
               [](const auto& rules, const auto& state) { return rules.goalReached(state); });
}

Position Game::start() const {
  return visit([](const auto& rules) { return rules.start().template as<Bits128>(); });
}

ActionList Game::legalActions(const Position& position) const {
  ActionList actions;
  visit(position,
        [&](const auto& rules, const auto& state) { rules.legalActions(state, actions); });
  return actions;
}

Position Game::after(const Position& position, Action action) const {
  return visit(position, [&](const auto& rules, const auto& state) {
    return rules.after(state, action).template as<Bits128>();
  });
}

std::optional<Step> Game::step(Action action) const {
  return visit([&](const auto& rules) { return rules.step(action); });
}

std::optional<Side> Game::winner(const Position& position) const {
  const Outlook known = outlook(position);
  if (!known.decided() || known.plies > 0) return std::nullopt;
  return known.won() ? position.mover : opponent(position.mover);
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
    return (count(at.mine) - count(at.theirs)) * (at.mover == position.mover ? 1 : -1);
  };
  ActionList sound;
  for (const Action action : actions) {
    if (lead(after(position, action)) >= lead(position)) sound.push(action);
  }
  const ActionList& choices = sound.empty() ? actions : sound;
  return choices[random.below(choices.size())];
}

Position Game::mirrored(const Position& position) const {
  return visit(position, [](const auto& rules, auto state) {
    state.mine = rules.mirroredSquares(state.mine);
    state.theirs = rules.mirroredSquares(state.theirs);
    state.marked = rules.mirroredSquares(state.marked);
    return state.template as<Bits128>();
  });
}

Action Game::mirrored(Action action) const {
  return visit([&](const auto& rules) { return rules.mirrored(action); });
}

void Game::features(const Position& position, Features& words) const {
  visit(position, [&]<class Rules>(const Rules& rules, const auto& state) {
    std::size_t next = 0;
    for (const auto plane : Rules::inputPlanes(rules.grid(), rules.rawPlanes(state))) {
      words[next++] = lowHalf(plane);
      if constexpr (sizeof plane > sizeof(Bits64)) words[next++] = highHalf(plane);
    }
  });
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

std::vector<std::uint8_t> Game::publicPlanes(const Position& position) const {
  const int squares = shape_.board.squares();
  const int black = position.mover == Side::Black ? 1 : 0;
  std::vector<std::uint8_t> planes((shape_.rawPlanes + 1UL) * squares);
  std::fill_n(planes.begin() + 2 * squares, squares, black);
  visit(position, [&](const auto& rules, const auto& state) {
    for (int raw = 0; const auto plane : rules.rawPlanes(state)) {
      const int first = (raw < 2 ? raw ^ black : raw + 1) * squares;
      forEachSquare(plane, [&](Square square) {
        planes[first + shape_.board.seenBy(position.mover, square)] = 1;
      });
      ++raw;
    }
  });
  return planes;
}

PlaneProgram Game::planeProgram() const {
  return visit([]<class Rules>(const Rules& /*rules*/) {
    PlaneProgram program;
    std::array<PlaneProgram::Plane, Rules::kRawPlanes> raw{};
    for (int index = 0; index < Rules::kRawPlanes; ++index) raw[index] = program.raw(index);
    const auto outputs = Rules::inputPlanes(program, raw);
    program.outputs.assign(outputs.begin(), outputs.end());
    return program;
  });
}

std::vector<Game> registeredGames() {
  std::vector<Game> games;
  for (const NamedRules& rules : registeredRules()) games.emplace_back(rules.name);
  return games;
}

}  // namespace btz
