#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/registry.h"

namespace btz {

/// The sizes that a net for a game must have.
struct GameShape {
  BoardSize board;
  int rawPlanes;
  int inputPlanes;
  int actionsPerSquare;

  [[nodiscard]] int actions() const { return board.squares() * actionsPerSquare; }
  [[nodiscard]] int inputs() const { return board.squares() * inputPlanes; }
  [[nodiscard]] int wordsPerPlane() const { return (board.squares() + 63) / 64; }
  [[nodiscard]] int featureWords() const { return wordsPerPlane() * inputPlanes; }

  /// Where a bit of `Features` lies in a net's input of [planes, ranks, files].
  [[nodiscard]] int inputIndex(int word, int bitInWord) const {
    return word / wordsPerPlane() * board.squares() + word % wordsPerPlane() * 64 + bitInWord;
  }
};

/// A game chosen at run time; a small value. Inner loops `visit` its rules, to be compiled for
/// each.
class Game {
 public:
  /// Throws InputError if there is no such game, or it is a custom one that fails a short run of
  /// the conformance checks.
  explicit Game(std::string_view name);
  /// Without those checks.
  explicit Game(NamedRules rules);

  [[nodiscard]] const std::string& name() const { return named_.name; }
  [[nodiscard]] const GameShape& shape() const { return shape_; }
  [[nodiscard]] const About& about() const { return aboutOf(named_.rules); }
  /// The squares of the grid that are part of the board; the same in either side's view.
  [[nodiscard]] Bits128 cells() const;
  /// Of a built-in game, only those that are on the board.
  [[nodiscard]] const std::vector<PositionField>& fields() const { return layout_->fields; }

  /// Null for a built-in game.
  [[nodiscard]] const CustomGame* custom() const {
    const auto* rules = std::get_if<CustomRules>(&named_.rules);
    return rules != nullptr ? &rules->game() : nullptr;
  }
  [[nodiscard]] bool mayDraw() const { return custom() != nullptr; }
  [[nodiscard]] bool hasMirror() const { return custom() == nullptr || custom()->spec().mirror; }
  /// The side from which `mover` looks at the board.
  [[nodiscard]] Side viewer(Side mover) const {
    return custom() == nullptr || custom()->isTurnedFor(mover) ? mover : Side::White;
  }
  /// "a1", for a square in `mover`'s view.
  [[nodiscard]] std::string squareName(Square square, Side mover) const {
    return shape_.board.name(square, viewer(mover));
  }

  template <class Visit>
  decltype(auto) visit(const Visit& visitor) const {
    return std::visit(visitor, named_.rules);
  }

  /// Calls visitor(rules, state), with the position as the rules' own `State`.
  template <class Visit>
  decltype(auto) visit(const Position& position, const Visit& visitor) const {
    return visit([&]<class Rules>(const Rules& rules) {
      return visitor(rules, position.as<typename Rules::State>());
    });
  }

  [[nodiscard]] const Position& start() const { return layout_->start; }
  [[nodiscard]] ActionList legalActions(const Position& position) const;
  [[nodiscard]] Position after(const Position& position, Action action) const;
  /// In the mover's view. Nothing, for a number that is no move on this board.
  [[nodiscard]] std::optional<Move> move(Action action) const;
  /// As the searches have it.
  [[nodiscard]] std::uint64_t hash(const Position& position) const;

  [[nodiscard]] Result result(const Position& position) const;
  [[nodiscard]] bool isOver(const Position& position) const {
    return result(position) != Result::Unfinished;
  }

  [[nodiscard]] int pieceCount(const Position& position, Side side) const;
  /// The letter of FEN on each square as White sees it, or 0.
  [[nodiscard]] std::string letters(const Position& position) const;

  // See `GameRules`.
  [[nodiscard]] bool goalReached(const Position& position) const;
  Outlook survey(const Position& position, ActionList& worthTrying) const;
  [[nodiscard]] Outlook outlook(const Position& position) const;

  /// One of `actions` at random, but if possible none that costs the mover more pieces than the
  /// opponent: a few of those would decide a game before it has begun.
  Action randomOpeningMove(const Position& position, const ActionList& actions,
                           Random& random) const;

  // Only if `hasMirror`.
  [[nodiscard]] Position mirrored(const Position& position) const;
  [[nodiscard]] Action mirrored(Action action) const;

  /// The same game as a net of format 1 sees it; see `CounterCode`.
  [[nodiscard]] Game withRoundedCounters() const;
  [[nodiscard]] bool roundsCounters() const {
    return custom() != nullptr && custom()->roundsCounters();
  }

  /// Writes the first `shape().featureWords()` words.
  void features(const Position& position, Features& words) const;
  /// Writes all `shape().inputs()` numbers: the same planes, as zeros and ones.
  void denseInput(const Position& position, std::span<float> input) const;
  [[nodiscard]] PlaneProgram planeProgram() const;
  [[nodiscard]] std::vector<RawPlane> rawPlanes() const;
  /// The position as other programs get it, [raw planes + 1, ranks, files] as White sees it:
  /// White's pieces, Black's, all ones if Black is to move, then any further state, White's first.
  [[nodiscard]] std::vector<std::uint8_t> publicPlanes(const Position& position) const;

 private:
  struct Layout {
    std::vector<PositionField> fields;
    Position start;
  };

  NamedRules named_;
  GameShape shape_;
  std::shared_ptr<const Layout> layout_;
};

/// Every game, without the checks; Breakthrough once, on its usual board. A custom game that is
/// declared wrongly is left out, and `faults` is told why.
std::vector<Game> registeredGames(std::vector<std::string>* faults = nullptr);

/// A game so far: where it began, and the moves since.
class Line {
 public:
  explicit Line(const Position& start) : start_(start), position_(start) {}

  void play(const Game& game, Action action) {
    actions_.push_back(action);
    position_ = game.after(position_, action);
  }

  /// True if this is `earlier`, with no or more moves added.
  [[nodiscard]] bool continues(const Line& earlier) const {
    return start_ == earlier.start_ && actions_.size() >= earlier.actions_.size() &&
           std::equal(earlier.actions_.begin(), earlier.actions_.end(), actions_.begin());
  }

  [[nodiscard]] std::uint64_t hash() const {
    std::uint64_t key = start_.hash();
    for (const Action action : actions_) key = scramble(key + action);
    return key;
  }

  [[nodiscard]] const Position& start() const { return start_; }
  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }
  [[nodiscard]] const Position& position() const { return position_; }

 private:
  Position start_;
  Position position_;
  std::vector<Action> actions_;
};

}  // namespace btz
