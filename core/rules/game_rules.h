#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/game_shape.h"
#include "core/grid.h"
#include "core/position.h"
#include "core/position_field.h"
#include "core/rules/action_table.h"
#include "core/rules/counter_planes.h"

namespace btz {

/// What the page says of a turn that has several moves.
struct TurnInProgress {
  /// The next one included; 0 if it is not known.
  int movesLeft = 0;
  /// The mover's pieces that may not move.
  Bits128 frozen = 0;
};

/// `rules.survey`. Without `lookAhead`, only a finished game is decided, and every legal move is
/// worth trying.
template <class Rules, class State>
Outlook surveyOf(const Rules& rules, const State& state, ActionList& actions, bool lookAhead) {
  if (!lookAhead) [[unlikely]] {
    rules.legalActions(state, actions);
    if (!actions.empty()) return Outlook::open();
  }
  return rules.survey(state, actions);
}

/// A game's file, as the program sees it. The file's functions are behind the virtual ones here, so
/// no other file is compiled for it; all else follows from its spec and its fields.
class GameRules {
 public:
  virtual ~GameRules() = default;

  /// A finished game has none.
  virtual void legalActions(const Position& position, ActionList& actions) const = 0;
  /// Writes only the entries that the game uses, so `next` must be new or of the same game. It may
  /// be `position` itself.
  virtual void play(const Position& position, Action action, Position& next) const = 0;
  /// A cheap look ahead, never a guess. It leaves in `actions` the moves worth trying: winning ones
  /// after a win, none after a loss, and otherwise all but those that are known to lose. A finished
  /// game is decided in 0 plies, and no other is. Only a finished game is drawn.
  virtual Outlook survey(const Position& position, ActionList& actions) const = 0;
  /// Writes the planes of `planeProgram`, with all of the extra ones or none.
  virtual void features(const Position& position, bool withExtra, Features& words) const = 0;
  /// Only if the spec has a mirror.
  virtual void mirror(Position& position) const = 0;
  /// The number of lines of so many plies.
  [[nodiscard]] virtual std::uint64_t perft(const Position& position, int depth) const = 0;

  /// Unfinished for a game that has ended only for want of a move.
  [[nodiscard]] virtual Result result(const Position& position) const = 0;
  /// For the side to move, at about 100 for a piece; 0 if the game has no evaluation.
  [[nodiscard]] virtual int evaluate(const Position& position) const = 0;
  /// Above zero for a move that must be played out before a position can be judged. The higher it
  /// is, the sooner the move should be tried.
  [[nodiscard]] virtual int urgency(const Position& position, Action action) const = 0;
  /// The game's own text for a move in White's view, if it has one.
  [[nodiscard]] virtual std::optional<std::string> spell(Move move) const = 0;
  /// What the FEN holds after the side to move, and how many of `words` that took. Nothing, unless
  /// the game writes this part in a way of its own.
  [[nodiscard]] virtual std::optional<std::string> fenFields(const Position& position) const = 0;
  virtual std::optional<std::size_t> readFenFields(std::span<const std::string> words,
                                                   Position& position) const = 0;
  /// Empty, unless the game objects to a position that was read.
  [[nodiscard]] virtual std::string whyImpossible(const Position& position) const = 0;
  [[nodiscard]] virtual TurnInProgress turnInProgress(const Position& position) const = 0;
  /// False if the fields cannot hold all of the state that this action leads to.
  [[nodiscard]] virtual bool fieldsHold(const Position& position, Action action) const = 0;
  /// The same game, with the planes of `CounterCode::Rounded`.
  [[nodiscard]] virtual const GameRules& withRoundedCounters() const = 0;

  [[nodiscard]] const GameSpec& spec() const { return spec_; }
  /// For a net without extra planes or move classes.
  [[nodiscard]] const GameShape& shape() const { return shape_; }
  /// For one with the first so many of each. Throws InputError if the game has fewer.
  [[nodiscard]] GameShape shapeWith(int extraPlanes, int moveClasses) const;
  [[nodiscard]] int extraPlanes() const { return extraPlanes_; }
  [[nodiscard]] int moveClasses() const { return 1 << spec_.moveClasses.size(); }
  [[nodiscard]] const std::vector<PositionField>& fields() const { return fields_; }
  [[nodiscard]] const ActionTable& actions() const { return actions_; }
  [[nodiscard]] const PlaneProgram& planeProgram() const { return program_; }
  /// How many of a position's entries it uses.
  [[nodiscard]] int sets() const { return sets_; }
  [[nodiscard]] int counters() const { return counters_; }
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

  /// The sets that a net's planes are made from, then the counters' planes.
  [[nodiscard]] Bits128 rawPlane(const Position& position, int index) const;
  [[nodiscard]] const std::vector<RawPlane>& rawPlanes() const { return rawPlanes_; }

  /// False if an entry is outside its field's range.
  [[nodiscard]] bool inRange(const Position& position) const;

  // These throw InputError, for what `Moves` could not take.
  [[noreturn]] void refuseMove(Move move) const;
  [[noreturn]] void refuseDirection(std::size_t nth) const;
  [[noreturn]] void refuseTooManyMoves() const;

 protected:
  using Planes = std::array<PlaneProgram::Plane, Position::kMaxSets>;

  using Recipe = std::vector<PlaneProgram::Plane> (*)(PlaneProgram&, const Planes&);

  /// What a game's file gives besides its spec.
  struct Declaration {
    std::vector<PositionField> fields;
    Recipe derivedPlanes;
    Recipe extraPlanes;
    /// Null if the mirror just reverses the files.
    Square (*mirrorSquare)(Square);
  };

  /// Throws InputError for a spec or fields that are past a limit, or make no sense.
  GameRules(GameSpec spec, const Declaration& declaration, CounterCode code);

  [[nodiscard]] const Grid<Bits128>& grid() const { return grid_; }
  [[nodiscard]] Bits128 mirroredOneByOne(Bits128 squares) const;

  /// Writes the planes of the fields, and returns where the derived ones go.
  template <class Bits>
  Bits64* writeFieldFeatures(const Position& position, Features& words) const {
    Bits64* next = words.data();
    if (sidesDiffer()) {
      const int half = shape_.featureWords() / 2;
      std::fill_n(next, 2 * half, 0);
      if (position.mover == Side::Black) next += half;
    }
    for (int set = 0; set < shownSets_; ++set)
      putPlane(static_cast<Bits>(position.sets[set]), next);
    for (const auto& [entry, plane] : counterPlanes_) {
      putPlane(static_cast<Bits>(plane[position.counters[entry]]), next);
    }
    return next;
  }

  /// Each follows the one before, or comes once for each side to move if the sides differ.
  template <class Bits, std::size_t kPlanes>
  void writeExtraFeatures(const std::array<Bits, kPlanes>& planes, Side mover,
                          Features& words) const {
    Bits64* next = words.data() + shape_.featureWords();
    if (!sidesDiffer()) {
      for (const Bits plane : planes) putPlane(plane, next);
      return;
    }
    for (const Bits plane : planes) {
      for (const Side side : {Side::White, Side::Black}) putPlane(side == mover ? plane : 0, next);
    }
  }

  template <class Bits>
  static void putPlane(Bits plane, Bits64*& next) {
    *next++ = lowHalf(plane);
    if constexpr (sizeof plane > sizeof(Bits64)) *next++ = highHalf(plane);
  }

 private:
  [[nodiscard]] bool sidesDiffer() const { return spec_.sides == Sides::Differ; }
  /// How many of a net's inputs each plane takes.
  [[nodiscard]] int copiesOfPlane() const { return sidesDiffer() ? 2 : 1; }
  void layOutFields();
  void layOutMoveClasses();
  void layOutRawPlanes(int readSets, CounterCode code);
  void writePlaneProgram(const Declaration& declaration, CounterCode code);

  GameSpec spec_;
  std::vector<PositionField> fields_;
  Grid<Bits128> grid_;
  /// Each square's image.
  std::vector<Square> mirror_;
  ActionTable actions_;
  int sets_ = 0;
  /// The first sets, which are not hidden.
  int shownSets_ = 0;
  int counters_ = 0;
  std::vector<RawPlane> rawPlanes_;
  /// Those that follow the sets, each with the entry of a position that it shows.
  std::vector<std::pair<int, CounterPlane>> counterPlanes_;
  bool roundsCounters_ = false;
  PlaneProgram program_;
  int extraPlanes_ = 0;
  std::vector<ClassWord> classWords_;
  GameShape shape_{};
};

}  // namespace btz
