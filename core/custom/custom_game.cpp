#include "core/custom/custom_game.h"

#include <algorithm>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

/// In a move's text, p stands for a pawn, and so cannot be a file.
constexpr int kMostFiles = 15;

GameSpec checked(GameSpec spec) {
  constexpr std::string_view kNameLetters = "abcdefghijklmnopqrstuvwxyz0123456789-_";
  if (spec.name.empty() || spec.name.find_first_not_of(kNameLetters) != std::string_view::npos) {
    throw InputError("its .name must be small letters, digits, - and _");
  }
  const auto [files, ranks] = spec.board;
  if (files < 1 || files > kMostFiles || ranks < 1 || ranks > 128 / files ||
      (files == 1 && ranks == 1)) {
    throw InputError("its .board is {}x{}, and must have 2 to 128 squares, on up to {} files",
                     files, ranks, kMostFiles);
  }
  const Grid<Bits128> grid(spec.board);
  const Bits128 cells = spec.cells & grid.all();
  if ((spec.mirror && grid.mirrored(cells) != cells) ||
      (spec.sides == Sides::Opposite && grid.rotated(cells) != cells)) {
    throw InputError("its .cells lack the symmetry that its .mirror or .sides claims");
  }
  if (spec.title.empty()) spec.title = spec.name;
  return spec;
}

void checkField(const PositionField& field, std::string& letters) {
  if (field.isCounter() && (field.most < 1 || field.most > UINT8_MAX)) {
    throw InputError("the limit of its counter {} is {}, not 1 to {}", inQuotes(field.name),
                     field.most, UINT8_MAX);
  }
  if (!field.isOnBoard()) return;
  const bool capital = field.letter >= 'A' && field.letter <= 'Z';
  if (!capital && (field.kind == PositionField::Kind::Pieces || field.letter != '*')) {
    throw InputError("the letter of its {} must be a capital{}", inQuotes(field.name),
                     field.kind == PositionField::Kind::Pieces ? "" : " or *");
  }
  if (letters.find(field.letter) != std::string::npos) {
    throw InputError("two of its fields have the letter {}", field.letter);
  }
  letters += field.letter;
}

/// White's entry first.
int entryOf(const PositionField& field, int nth, Side mover) {
  return field.index + (field.entries() == 2 && mover == Side::Black ? 1 - nth : nth);
}

}  // namespace

CustomGame::CustomGame(GameSpec spec, std::vector<PositionField> fields, DerivePlanes derivePlanes,
                       CounterCode code)
    : spec_(checked(std::move(spec))),
      fields_(std::move(fields)),
      grid_(spec_.board),
      actions_(spec_) {
  if (fields_.empty() || fields_[0].kind != PositionField::Kind::Pieces) {
    throw InputError("its describe must begin with fields.pieces");
  }
  for (std::string letters; PositionField& field : fields_) {
    checkField(field, letters);
    int& used = field.isCounter() ? counters_ : sets_;
    field.index = std::exchange(used, used + field.entries());
  }
  if (sets_ > Position::kMaxSets || counters() > Position::kMaxCounters) {
    throw InputError("it has {} sets of squares and {} counters, and the limits are {} and {}",
                     sets_, counters(), Position::kMaxSets, Position::kMaxCounters);
  }
  about_ = {.name = spec_.name,
            .title = spec_.title,
            .credit = spec_.credit,
            .rules = spec_.rules,
            .piece = fields_[0].name,
            .victory = spec_.victory,
            .specialMove = "Act in place",
            .cells = spec_.drawnAs,
            .draw = spec_.draw};

  layOutRawPlanes(code);
  std::vector<PlaneProgram::Plane>& outputs = program_.outputs;
  for (int index = 0; index < rawPlaneCount(); ++index) outputs.push_back(program_.raw(index));
  Planes sets{};
  std::copy_n(outputs.begin(), sets_, sets.begin());
  std::ranges::copy(derivePlanes(program_, sets), std::back_inserter(outputs));
  program_.bySide = spec_.sides == Sides::Differ;
  if (program_.bySide) std::ranges::copy(std::vector(outputs), std::back_inserter(outputs));
  const std::size_t most = std::tuple_size_v<Features> / (spec_.board.squares() > 64 ? 2 : 1);
  if (outputs.size() > most) {
    throw InputError("a net would see {} planes{}, and the limit on this board is {}",
                     outputs.size(), program_.bySide ? ", as its sides differ" : "", most);
  }
}

void CustomGame::refuse(Move move, bool tooMany) const {
  if (tooMany) {
    throw InputError("{} has too many moves in one position: the limit is {}", spec_.name,
                     Moves::kMostMoves);
  }
  const auto nameOf = [&](Square square) {
    return spec_.board.contains(square) ? spec_.board.name(square, Side::White)
                                        : fmt::format("square {}", square);
  };
  std::string text = move.to == kNoSquare ? "a pass" : "a move to " + nameOf(move.to);
  if (move.from != kNoSquare) text += " from " + nameOf(move.from);
  if (move.piece != 0) text += fmt::format(" with the piece {}", move.piece);
  throw InputError("{} lists {}, which is of no kind in its .moves", spec_.name, text);
}

Position CustomGame::mirrored(Position position) const {
  for (int index = 0; index < sets_; ++index) {
    position.sets[index] = grid_.mirrored(position.sets[index]);
  }
  return position;
}

Action CustomGame::mirrored(Action action) const {
  std::optional<Move> move = actions_.move(action);
  if (!move) return action;
  if (move->from != kNoSquare) move->from = spec_.board.mirrored(move->from);
  if (move->to != kNoSquare) move->to = spec_.board.mirrored(move->to);
  return actions_.find(*move);
}

Bits128 CustomGame::rawPlane(const Position& position, int index) const {
  if (index < sets_) return position.sets[index];
  const auto& [entry, plane] = counterPlanes_[index - sets_];
  return plane[position.counters[entry]];
}

void CustomGame::layOutRawPlanes(CounterCode code) {
  const int squares = spec_.board.squares();
  rawPlanes_.resize(sets_);
  for (const PositionField& field : fields_) {
    for (int nth = 0; nth < field.entries(); ++nth) {
      const int entry = field.index + nth;
      const int partner = entryOf(field, nth, Side::Black);
      if (!field.isCounter()) {
        rawPlanes_[entry] = {.partner = partner, .turned = isTurnedFor(Side::Black)};
        continue;
      }
      roundsCounters_ = roundsCounters_ || (code == CounterCode::Rounded && field.most > squares);
      const std::vector<CounterPlane> planes = counterPlanes(field.most, squares, code);
      for (const CounterPlane& plane : planes) {
        const int toPartner = (partner - entry) * static_cast<int>(planes.size());
        rawPlanes_.push_back({.partner = rawPlaneCount() + toPartner, .turned = false});
        counterPlanes_.emplace_back(entry, plane);
      }
    }
  }
}

Bits64* CustomGame::writeRawFeatures(const Position& position, Features& words) const {
  const bool wide = spec_.board.squares() > 64;
  Bits64* next = words.data();
  if (program_.bySide) {
    const std::size_t half = program_.outputs.size() / (wide ? 1 : 2);
    std::fill_n(next, 2 * half, 0);
    if (position.mover == Side::Black) next += half;
  }
  for (int index = 0; index < rawPlaneCount(); ++index) {
    const Bits128 plane = rawPlane(position, index);
    *next++ = lowHalf(plane);
    if (wide) *next++ = highHalf(plane);
  }
  return next;
}

bool CustomGame::inRange(const Position& position) const {
  return std::ranges::all_of(fields_, [&](const PositionField& field) {
    const int last = field.index + field.entries() - 1;
    if (field.isCounter()) {
      const int highest = std::max(position.counters[field.index], position.counters[last]);
      return highest <= field.most;
    }
    const Bits128 squares = position.sets[field.index] | position.sets[last];
    return (squares & ~cells()) == 0 && (field.isOnBoard() || !moreThanOne(squares));
  });
}

std::string CustomGame::fenFields(const Position& position) const {
  const Side viewer = isTurnedFor(position.mover) ? Side::Black : Side::White;
  std::string text;
  for (const PositionField& field : fields_) {
    if (field.kind == PositionField::Kind::OneSquare) {
      const Bits128 square = position.sets[field.index];
      text += ' ' + (square == 0 ? "-" : spec_.board.name(lowest(square), viewer));
    }
    for (int nth = 0; field.isCounter() && nth < field.entries(); ++nth) {
      text += fmt::format(" {}", position.counters[entryOf(field, nth, position.mover)]);
    }
  }
  return text;
}

std::size_t CustomGame::readFenFields(std::span<const std::string> texts,
                                      Position& position) const {
  const Side viewer = isTurnedFor(position.mover) ? Side::Black : Side::White;
  std::size_t taken = 0;
  const auto take = [&](const PositionField& field) -> const std::string& {
    if (taken == texts.size()) throw InputError("it ends before the {}", field.name);
    return texts[taken++];
  };
  for (const PositionField& field : fields_) {
    if (field.kind == PositionField::Kind::OneSquare) {
      const std::string& text = take(field);
      const std::optional<Square> square = spec_.board.named(lowerCase(text), viewer);
      if (square && has(cells(), *square)) {
        position.sets[field.index] = bit<Bits128>(*square);
      } else if (text != "-") {
        throw InputError("the {} must be a square or -, not {}", field.name, inQuotes(text));
      }
    }
    for (int nth = 0; field.isCounter() && nth < field.entries(); ++nth) {
      const std::string& text = take(field);
      const long long value = parseInteger(text).value_or(-1);
      if (value < 0 || value > field.most) {
        throw InputError("the {} must be 0 to {}, not {}", field.name, field.most, inQuotes(text));
      }
      position.counters[entryOf(field, nth, position.mover)] = static_cast<std::uint8_t>(value);
    }
  }
  if (const std::string why = whyImpossible(position); !why.empty()) throw InputError("{}", why);
  return taken;
}

}  // namespace btz
