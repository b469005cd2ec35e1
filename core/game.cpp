#include "core/game.h"

#include <algorithm>

#include "base/refuse.h"
#include "core/notation.h"

namespace btz {

Game::Game(const GameRules& rules)
    : rules_(&rules), shape_(rules.shape()), name_(rules.spec().name) {
  try {
    start_ = parseFen(*this, spec().start);
  } catch (const std::runtime_error& error) {
    refuse("the .start of ", name_, ": ", error.what());
  }
}

Game Game::seenWith(int extraPlanes, int moveClasses) const {
  Game seen = *this;
  seen.shape_ = rules_->shapeWith(extraPlanes, moveClasses);
  seen.extraPlanes_ = extraPlanes;
  return seen;
}

Game Game::withLookAhead(bool looksAhead) const {
  Game seen = *this;
  seen.looksAhead_ = looksAhead;
  return seen;
}

std::string_view Game::pieceName() const {
  const auto kinds =
      std::ranges::count(fields(), PositionField::Kind::Pieces, &PositionField::kind);
  return kinds == 1 ? fields()[0].name : "piece";
}

ActionList Game::legalActions(const Position& position) const {
  ActionList actions;
  rules_->legalActions(position, actions);
  return actions;
}

Position Game::after(Position position, Action action) const {
  rules_->play(position, action, position);
  return position;
}

Result Game::result(const Position& position) const {
  const Outlook known = outlook(position);
  return known.plies > 0 ? Result::Unfinished : resultOf(known.verdict, position.mover);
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
  std::string letters(shape().board.squares(), '\0');
  for (const PositionField& field : fields()) {
    for (int nth = 0; field.isOnBoard() && nth < field.entries(); ++nth) {
      forEachSquare(position.sets[field.entryOf(nth, position.mover)], [&](Square square) {
        letters[shape().board.seenBy(viewer(position.mover), square)] =
            static_cast<char>(nth == 1 ? field.letter - 'A' + 'a' : field.letter);
      });
    }
  }
  return letters;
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

Position Game::mirrored(Position position) const {
  rules_->mirror(position);
  return position;
}

void Game::denseInput(const Position& position, std::span<float> input) const {
  Features words;
  features(position, words);
  std::ranges::fill(input, 0.0F);
  for (int word = 0; word < shape().featureWords(); ++word) {
    const int first = shape().inputIndex(word, 0);
    forEachSquare(words[word], [&](int bitInWord) { input[first + bitInWord] = 1; });
  }
}

std::vector<std::uint8_t> Game::publicPlanes(const Position& position) const {
  const int squares = shape().board.squares();
  const bool black = position.mover == Side::Black;
  std::vector<std::uint8_t> planes((shape().rawPlanes + 1UL) * squares);
  std::fill_n(planes.begin() + 2 * squares, squares, black ? 1 : 0);
  for (int raw = 0; const auto [partner, turned] : rules_->rawPlanes()) {
    const int index = black ? partner : raw;
    const int first = (index < 2 ? index : index + 1) * squares;
    const Side view = turned ? position.mover : Side::White;
    forEachSquare(rules_->rawPlane(position, raw),
                  [&](Square square) { planes[first + shape().board.seenBy(view, square)] = 1; });
    ++raw;
  }
  return planes;
}

}  // namespace btz
