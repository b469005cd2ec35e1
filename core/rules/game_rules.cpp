#include "core/rules/game_rules.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/refuse.h"
#include "base/text.h"
#include "core/rules/moves.h"

namespace btz {
namespace {

using FieldKind = PositionField::Kind;

/// In a move's text, p stands for a pawn, and so cannot be a file.
constexpr int kMostFiles = 15;

GameSpec checked(GameSpec spec) {
  constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  if (spec.name.empty() || spec.name.find_first_not_of(kNameLetters) != std::string_view::npos) {
    refuse("its .name must be small letters, digits, - and _");
  }
  const auto [files, ranks] = spec.board;
  if (files < 1 || files > kMostFiles || ranks < 1 || ranks > 128 / files ||
      (files == 1 && ranks == 1)) {
    refuse("its .board is ", files, "x", ranks, ", and must have 2 to 128 squares, on up to ",
           kMostFiles, " files");
  }
  spec.cells &= Grid<Bits128>(spec.board).all();
  if (spec.title.empty()) spec.title = spec.name;
  if (spec.series.empty()) spec.series = spec.name;
  return spec;
}

std::vector<Square> mirrorOf(const GameSpec& spec, Square (*mirrorSquare)(Square)) {
  std::vector<Square> images(spec.board.squares());
  std::iota(images.begin(), images.end(), 0);
  forEachSquare(spec.cells, [&](Square square) {
    const auto isCell = [&](Square at) { return spec.board.contains(at) && has(spec.cells, at); };
    if (spec.mirror) {
      images[square] = mirrorSquare != nullptr ? mirrorSquare(square) : spec.board.mirrored(square);
    }
    if (!isCell(images[square]) ||
        (spec.sides == Sides::Opposite && !isCell(spec.board.rotated(square)))) {
      refuse("its .cells lack the symmetry that its .mirror or .sides claims");
    }
  });
  return images;
}

void checkField(const PositionField& field, std::string& letters) {
  if (field.isCounter() && (field.most < 1 || field.most > UINT8_MAX)) {
    refuse("the limit of its counter ", inQuotes(field.name), " is ", field.most, ", not 1 to ",
           UINT8_MAX);
  }
  if (!field.isOnBoard()) return;
  const bool capital = field.letter >= 'A' && field.letter <= 'Z';
  if (!capital && (field.kind == FieldKind::Pieces || field.letter != '*')) {
    refuse("the letter of its ", inQuotes(field.name), " must be a capital",
           field.kind == FieldKind::Pieces ? "" : " or *");
  }
  if (letters.find(field.letter) != std::string::npos) {
    refuse("two of its fields have the letter ", field.letter);
  }
  letters += field.letter;
}

}  // namespace

GameRules::GameRules(GameSpec spec, const Declaration& declaration, CounterCode code)
    : spec_(checked(std::move(spec))),
      fields_(declaration.fields),
      grid_(spec_.board),
      mirror_(mirrorOf(spec_, declaration.mirrorSquare)),
      actions_(spec_, mirror_) {
  layOutFields();
  writePlaneProgram(declaration, code);
  shape_ = {
      .board = spec_.board,
      .rawPlanes = static_cast<int>(rawPlanes_.size()),
      .inputPlanes = static_cast<int>(program_.outputs.size()) - extraPlanes_ * copiesOfPlane(),
      .actionsPerSquare = actions_.perSquare()};
  if (const int most = static_cast<int>(Features().size()) / shape_.wordsPerPlane();
      std::ssize(program_.outputs) > most) {
    refuse("a net would see ", program_.outputs.size(), " planes",
           sidesDiffer() ? ", as its sides differ" : "", ", and the limit on this board is ", most);
  }
  layOutMoveClasses();
}

GameShape GameRules::shapeWith(int extraPlanes, int moveClasses) const {
  if (extraPlanes > extraPlanes_) {
    refuse("net.extra_planes is ", extraPlanes, ", and ", spec_.name, " has only ", extraPlanes_);
  }
  if (moveClasses > this->moveClasses() || !std::has_single_bit<unsigned>(moveClasses)) {
    refuse("net.move_classes is ", moveClasses, ", and for ", spec_.name,
           " it must be a power of two up to ", this->moveClasses());
  }
  GameShape shape = shape_;
  shape.inputPlanes += extraPlanes * copiesOfPlane();
  shape.classWords = {classWords_.begin(),
                      std::ranges::find(classWords_, moveClasses, &ClassWord::adds)};
  return shape;
}

void GameRules::layOutMoveClasses() {
  constexpr int kMostPlanes = 3;
  if (spec_.moveClasses.size() > kMostPlanes) {
    refuse("its .moveClasses has ", spec_.moveClasses.size(), " planes, and the limit is ",
           kMostPlanes);
  }
  if (moveClasses() * shape_.actions() > kMaxActions) {
    refuse("it has ", shape_.actions(), " actions in each of ", moveClasses(),
           " .moveClasses, and the limit is ", kMaxActions, " in all");
  }
  const int planes = shape_.inputPlanes / copiesOfPlane();
  const int words = shape_.wordsPerPlane();
  for (int adds = 1; const int plane : spec_.moveClasses) {
    if (plane < 0 || plane >= planes) {
      refuse("its .moveClasses names plane ", plane, ", and its planes are 0 to ", planes - 1);
    }
    for (int part = 0; part < words; ++part) {
      std::vector<Bits64> targets(shape_.actions());
      for (Action action = 0; Bits64& target : targets) {
        const Square to = actions_.move(action++).value_or(Move{}).to;
        if (spec_.board.contains(to) && to / 64 == part) target = bit<Bits64>(to % 64);
      }
      for (int copy = 0; copy < copiesOfPlane(); ++copy)
        classWords_.push_back({(copy * planes + plane) * words + part, adds, targets});
    }
    adds *= 2;
  }
}

void GameRules::layOutFields() {
  if (fields_.empty() || fields_[0].kind != FieldKind::Pieces) {
    refuse("its describe must begin with fields.pieces");
  }
  for (std::string letters; PositionField& field : fields_) {
    checkField(field, letters);
    int& used = field.isCounter() ? counters_ : sets_;
    field.index = std::exchange(used, used + field.entries());
    if (field.isCounter() || field.kind == FieldKind::Hidden) continue;
    if (shownSets_ != field.index) refuse("its describe must list hidden sets after the others");
    shownSets_ = sets_;
  }
  if (sets_ > Position::kMaxSets || counters_ > Position::kMaxCounters) {
    refuse("it has ", sets_, " sets of squares and ", counters_, " counters, and the limits are ",
           Position::kMaxSets, " and ", Position::kMaxCounters);
  }
}

void GameRules::writePlaneProgram(const Declaration& declaration, CounterCode code) {
  // A trial shows which hidden sets the derived planes read. An exported net takes no others.
  PlaneProgram trial;
  Planes sets{};
  for (int set = 0; set < sets_; ++set) sets[set] = trial.raw(set);
  std::vector<PlaneProgram::Plane> read = declaration.derivedPlanes(trial, sets);
  std::ranges::copy(declaration.extraPlanes(trial, sets), std::back_inserter(read));
  for (const PlaneProgram::Instruction& step : std::span(trial.instructions).subspan(sets_)) {
    read.insert(read.end(), {step.first, step.second});
  }
  int readSets = sets_;
  while (readSets > shownSets_ && std::ranges::count(read, readSets - 1) == 0) --readSets;

  layOutRawPlanes(readSets, code);
  std::vector<PlaneProgram::Plane> planes;
  for (int index = 0; index < std::ssize(rawPlanes_); ++index) {
    const PlaneProgram::Plane plane = program_.raw(index);
    if (index < shownSets_ || index >= readSets) planes.push_back(plane);
  }
  std::ranges::copy(declaration.derivedPlanes(program_, sets), std::back_inserter(planes));

  using Movers = std::vector<std::optional<Side>>;
  const Movers movers = sidesDiffer() ? Movers{Side::White, Side::Black} : Movers{std::nullopt};
  for (const std::optional<Side> mover : movers) {
    for (const PlaneProgram::Plane plane : planes) program_.outputs.push_back({plane, mover});
  }
  // In this order, a net's inputs stay in their places if the game gains further extra planes.
  for (const PlaneProgram::Plane plane : declaration.extraPlanes(program_, sets)) {
    for (const std::optional<Side> mover : movers) program_.outputs.push_back({plane, mover});
    ++extraPlanes_;
  }
}

void GameRules::layOutRawPlanes(int readSets, CounterCode code) {
  const int squares = spec_.board.squares();
  rawPlanes_.resize(readSets);
  for (const PositionField& field : fields_) {
    for (int nth = 0; nth < field.entries(); ++nth) {
      const int entry = field.index + nth;
      const int partner = field.entryOf(nth, Side::Black);
      if (!field.isCounter()) {
        if (entry < readSets) rawPlanes_[entry] = {partner, isTurnedFor(Side::Black)};
        continue;
      }
      roundsCounters_ = roundsCounters_ || (code == CounterCode::Rounded && field.most > squares);
      const std::vector<CounterPlane> planes = counterPlanes(field.most, squares, code);
      for (const CounterPlane& plane : planes) {
        const auto toPartner = (partner - entry) * std::ssize(planes);
        rawPlanes_.push_back({static_cast<int>(std::ssize(rawPlanes_) + toPartner), false});
        counterPlanes_.emplace_back(entry, plane);
      }
    }
  }
}

Bits128 GameRules::rawPlane(const Position& position, int index) const {
  const auto readSets = std::ssize(rawPlanes_) - std::ssize(counterPlanes_);
  if (index < readSets) return position.sets[index];
  const auto& [entry, plane] = counterPlanes_[index - readSets];
  return plane[position.counters[entry]];
}

Bits128 GameRules::mirroredOneByOne(Bits128 squares) const {
  Bits128 image = 0;
  forEachSquare(squares, [&](Square square) { image |= bit<Bits128>(mirror_[square]); });
  return image;
}

bool GameRules::inRange(const Position& position) const {
  return std::ranges::all_of(fields_, [&](const PositionField& field) {
    const int last = field.index + field.entries() - 1;
    if (field.isCounter()) {
      const int highest = std::max(position.counters[field.index], position.counters[last]);
      return highest <= field.most;
    }
    const Bits128 squares = position.sets[field.index] | position.sets[last];
    return (squares & ~spec_.cells) == 0 &&
           (field.kind != FieldKind::OneSquare || !moreThanOne(squares));
  });
}

void GameRules::refuseMove(Move move) const {
  const auto nameOf = [&](Square square) {
    return spec_.board.contains(square) ? spec_.board.name(square, Side::White)
                                        : concatenated("square ", square);
  };
  std::string text = move.to == kNoSquare ? "a pass" : "a move to " + nameOf(move.to);
  if (move.from != kNoSquare) text += " from " + nameOf(move.from);
  if (move.piece != 0) text += concatenated(" with the piece ", move.piece);
  refuse(spec_.name, " lists ", text, ", which is of no kind in its .moves");
}

void GameRules::refuseDirection(std::size_t nth) const {
  refuse(spec_.name, " calls addEach for .moves[", nth,
         "], which is not a directed move, or takes one of the pieces off the board",
         spec_.sides == Sides::Opposite
             ? ""
             : "; unless its .sides are Opposite, forward is up for Black too");
}

void GameRules::refuseTooManyMoves() const {
  refuse(spec_.name, " has too many moves in one position: the limit is ", Moves::kMostMoves);
}

}  // namespace btz
