#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/rules/game_rules.h"

namespace btz {

inline constexpr const char* kDefaultGame = "breakthrough";

/// A game, as the rest of the program uses it; a small value.
class Game {
 public:
  /// By name or title, from the games that are linked in (core/registry.cpp). Throws UnknownGame,
  /// or InputError if the game fails a short run of the conformance checks.
  explicit Game(std::string_view name);
  /// Without those checks. `rules` must outlive this.
  explicit Game(const GameRules& rules);

  /// The game of the same series on another board. Throws InputError if there is none.
  [[nodiscard]] Game onBoard(BoardSize board) const;
  /// The same game as a net of format 1 sees it; see `CounterCode`.
  [[nodiscard]] Game withRoundedCounters() const { return Game(rules_->withRoundedCounters()); }
  [[nodiscard]] bool roundsCounters() const { return rules_->roundsCounters(); }
  /// The same game as a net sees it that has the first so many extra planes and move classes. Only
  /// its shape differs. Throws InputError if the game has fewer.
  [[nodiscard]] Game seenWith(int extraPlanes, int moveClasses) const;
  [[nodiscard]] int extraPlanes() const { return extraPlanes_; }
  /// The same game for a player with or without its look ahead; see `surveyOf`.
  [[nodiscard]] Game withLookAhead(bool looksAhead) const;
  [[nodiscard]] bool looksAhead() const { return looksAhead_; }

  [[nodiscard]] const GameRules& rules() const { return *rules_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const GameSpec& spec() const { return rules_->spec(); }
  [[nodiscard]] const GameShape& shape() const { return shape_; }
  [[nodiscard]] const std::vector<PositionField>& fields() const { return rules_->fields(); }
  /// "pawn", or "piece" if there are several kinds.
  [[nodiscard]] std::string_view pieceName() const;

  /// The side from which `mover` looks at the board.
  [[nodiscard]] Side viewer(Side mover) const {
    return rules_->isTurnedFor(mover) ? mover : Side::White;
  }
  /// "a1", for a square in `mover`'s view.
  [[nodiscard]] std::string squareName(Square square, Side mover) const {
    return shape().board.name(square, viewer(mover));
  }

  [[nodiscard]] const Position& start() const { return start_; }
  [[nodiscard]] ActionList legalActions(const Position& position) const;
  [[nodiscard]] Position after(Position position, Action action) const;
  /// In the mover's view. Nothing, for a number that is no move on this board.
  [[nodiscard]] std::optional<Move> move(Action action) const {
    return rules_->actions().move(action);
  }
  [[nodiscard]] std::uint64_t hash(const Position& position) const {
    return position.hash(rules_->sets());
  }

  [[nodiscard]] Result result(const Position& position) const;
  [[nodiscard]] bool isOver(const Position& position) const {
    return result(position) != Result::Unfinished;
  }
  /// False for a game that is unfinished, or has ended only for want of a move.
  [[nodiscard]] bool goalReached(const Position& position) const {
    return rules_->result(position) != Result::Unfinished;
  }

  [[nodiscard]] int pieceCount(const Position& position, Side side) const;
  /// The letter of FEN on each square as White sees it, or 0.
  [[nodiscard]] std::string letters(const Position& position) const;

  /// See `GameRules::survey`.
  Outlook survey(const Position& position, ActionList& worthTrying) const {
    return surveyOf(*rules_, position, worthTrying, looksAhead_);
  }
  [[nodiscard]] Outlook outlook(const Position& position) const;

  /// One of `actions` at random, but if possible none that costs the mover more pieces than the
  /// opponent: a few of those would decide a game before it has begun.
  Action randomOpeningMove(const Position& position, const ActionList& actions,
                           Random& random) const;

  // Only if the spec has a mirror.
  [[nodiscard]] Position mirrored(Position position) const;
  [[nodiscard]] Action mirrored(Action action) const { return rules_->actions().mirrored(action); }

  /// A net reads the first `shape().featureWords()` words.
  void features(const Position& position, Features& words) const {
    rules_->features(position, extraPlanes_ > 0, words);
  }
  /// Writes all `shape().inputs()` numbers: the same planes, as zeros and ones.
  void denseInput(const Position& position, std::span<float> input) const;
  /// The position as other programs get it, [raw planes + 1, ranks, files] as White sees it:
  /// White's pieces, Black's, all ones if Black is to move, then any further state, White's first.
  [[nodiscard]] std::vector<std::uint8_t> publicPlanes(const Position& position) const;

 private:
  const GameRules* rules_;
  bool looksAhead_ = true;
  GameShape shape_;
  int extraPlanes_ = 0;
  std::string name_;
  Position start_;
};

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
