#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/custom/action_table.h"
#include "core/custom/counter_planes.h"
#include "core/grid.h"
#include "core/planes.h"
#include "core/position.h"
#include "core/position_field.h"

namespace btz {

/// A game from a user's file, as the program sees it. The file's functions are behind the virtual
/// ones here, so no other file is compiled for it; all else follows from its spec and its fields.
class CustomGame {
 public:
  virtual ~CustomGame() = default;

  // See `SearchRules`.
  virtual void legalActions(const Position& position, ActionList& actions) const = 0;
  [[nodiscard]] virtual Position after(const Position& position, Action action) const = 0;
  virtual Outlook survey(const Position& position, ActionList& actions) const = 0;

  /// Unfinished for a game that has ended only for want of a move.
  [[nodiscard]] virtual Result result(const Position& position) const = 0;
  /// For the side to move; 0 if the game has no evaluation.
  [[nodiscard]] virtual int evaluate(const Position& position) const = 0;
  /// The game's own text for a move in White's view, if it has one.
  [[nodiscard]] virtual std::optional<std::string> spell(Move move) const = 0;
  /// Empty, unless the game objects to a position that was read.
  [[nodiscard]] virtual std::string whyImpossible(const Position& position) const = 0;
  /// False if the fields cannot hold all of the state that this action leads to.
  [[nodiscard]] virtual bool fieldsHold(const Position& position, Action action) const = 0;
  virtual void features(const Position& position, Features& words) const = 0;
  /// The same game, with the planes of `CounterCode::Rounded`.
  [[nodiscard]] virtual const CustomGame& withRoundedCounters() const = 0;

  [[nodiscard]] const GameSpec& spec() const { return spec_; }
  [[nodiscard]] const About& about() const { return about_; }
  [[nodiscard]] const std::vector<PositionField>& fields() const { return fields_; }
  [[nodiscard]] const ActionTable& actions() const { return actions_; }
  [[nodiscard]] const PlaneProgram& planeProgram() const { return program_; }
  [[nodiscard]] Bits128 cells() const { return spec_.cells & grid_.all(); }
  /// How many of a position's entries it uses.
  [[nodiscard]] int sets() const { return sets_; }
  [[nodiscard]] int counters() const { return counters_; }
  [[nodiscard]] int rawPlaneCount() const { return static_cast<int>(rawPlanes_.size()); }
  /// True if a net cannot tell all values of some counter apart.
  [[nodiscard]] bool roundsCounters() const { return roundsCounters_; }

  [[nodiscard]] bool isTurnedFor(Side mover) const {
    return spec_.sides == Sides::Opposite && mover == Side::Black;
  }
  /// Converts between White's view and the mover's, either way.
  [[nodiscard]] Move seenBy(Side mover, Move move) const {
    if (!isTurnedFor(mover)) return move;
    if (move.from != kNoSquare) move.from = spec_.board.rotated(move.from);
    if (move.to != kNoSquare) move.to = spec_.board.rotated(move.to);
    return move;
  }

  [[nodiscard]] Position mirrored(Position position) const;
  [[nodiscard]] Action mirrored(Action action) const;

  /// The sets, then the counters' planes.
  [[nodiscard]] Bits128 rawPlane(const Position& position, int index) const;
  [[nodiscard]] const std::vector<RawPlane>& rawPlanes() const { return rawPlanes_; }

  /// False if an entry is outside its field's range.
  [[nodiscard]] bool inRange(const Position& position) const;

  // See `GameRules`.
  [[nodiscard]] std::string fenFields(const Position& position) const;
  std::size_t readFenFields(std::span<const std::string> texts, Position& position) const;

  /// Throws InputError for a move that `Moves` could not take.
  [[noreturn]] void refuse(Move move, bool tooMany) const;

 protected:
  using Planes = std::array<PlaneProgram::Plane, Position::kMaxSets>;
  using DerivePlanes = std::vector<PlaneProgram::Plane> (*)(PlaneProgram&, const Planes&);

  /// Throws InputError for a spec or fields that are past a limit, or make no sense.
  CustomGame(GameSpec spec, std::vector<PositionField> fields, DerivePlanes derivePlanes,
             CounterCode code);

  /// Writes the raw planes, and returns where the derived ones go.
  Bits64* writeRawFeatures(const Position& position, Features& words) const;

  [[nodiscard]] const Grid<Bits128>& grid() const { return grid_; }

 private:
  void layOutRawPlanes(CounterCode code);

  GameSpec spec_;
  std::vector<PositionField> fields_;
  About about_;
  Grid<Bits128> grid_;
  ActionTable actions_;
  int sets_ = 0;
  int counters_ = 0;
  std::vector<RawPlane> rawPlanes_;
  /// Those that follow the sets, each with the entry of a position that it shows.
  std::vector<std::pair<int, CounterPlane>> counterPlanes_;
  bool roundsCounters_ = false;
  PlaneProgram program_;
};

/// Where a game lists its moves. Squares are in White's view.
class Moves {
 public:
  Moves(const CustomGame& game, Side mover, ActionList& actions)
      : game_(game), mover_(mover), actions_(actions) {}

  void add(Square from, Square to, char piece = 0) {
    const Move move{.from = from, .to = to, .piece = piece};
    const Action action = game_.actions().find(game_.seenBy(mover_, move));
    const bool full = actions_.size() == kMostMoves;
    if (action == ActionTable::kNone || full) game_.refuse(move, full);
    actions_.push(action);
  }
  void place(Square to, char piece = 0) { add(kNoSquare, to, piece); }
  void pass() { add(kNoSquare, kNoSquare); }

  [[nodiscard]] bool empty() const { return actions_.empty(); }

  /// A sample counts its moves in one byte.
  static constexpr std::size_t kMostMoves = kMaxLegalActions - 1;

 private:
  const CustomGame& game_;
  Side mover_;
  ActionList& actions_;
};

}  // namespace btz
