// What a game's `describe` is called with: to list its fields, to copy its state into a `Position`,
// and to copy it back.
#pragma once

#include <algorithm>
#include <vector>

#include "core/grid.h"
#include "core/position.h"
#include "core/position_field.h"

namespace btz {

template <class Bits>
concept SetOfSquares = std::same_as<Bits, Bits64> || std::same_as<Bits, Bits128>;

class FieldLister {
 public:
  template <class Bits>
  void pieces(char letter, std::string_view name, const Bits& /*white*/, const Bits& /*black*/) {
    addSet<Bits>({.kind = PositionField::Kind::Pieces, .name = name, .letter = letter});
  }
  template <class Bits>
  void obstacles(char letter, std::string_view name, const Bits& /*squares*/) {
    addSet<Bits>({.kind = PositionField::Kind::Obstacles, .name = name, .letter = letter});
  }
  template <class Bits>
  void hidden(const Bits& /*squares*/, std::string_view name = {}) {
    addSet<Bits>({.kind = PositionField::Kind::Hidden, .name = name});
  }
  void square(std::string_view name, Square /*square*/) {
    fields.push_back({.kind = PositionField::Kind::OneSquare, .name = name});
  }
  void counter(std::string_view name, int most, int /*value*/) {
    fields.push_back({.kind = PositionField::Kind::Counter, .name = name, .most = most});
  }
  void counter(std::string_view name, int most, int /*white*/, int /*black*/) {
    fields.push_back({.kind = PositionField::Kind::SideCounters, .name = name, .most = most});
  }

  std::vector<PositionField> fields;
  /// That its narrowest set can hold.
  int mostSquares = 128;

 private:
  template <class Bits>
  void addSet(const PositionField& field) {
    static_assert(SetOfSquares<Bits>, "a set of squares must be a Bits64 or a Bits128");
    mostSquares = std::min<int>(mostSquares, 8 * sizeof(Bits));
    fields.push_back(field);
  }
};

/// Between White's view and the mover's, either way.
struct MoversView {
  bool black = false;
  bool turned = false;
  BoardSize board{};
  Bits128 cells = ~Bits128{0};

  template <class Bits>
  [[nodiscard]] Bits of(Bits squares) const {
    squares &= static_cast<Bits>(cells);
    return turned ? reversed(squares) >> (8 * sizeof(Bits) - board.squares()) : squares;
  }
};

/// It drops whatever is out of a field's range, which the conformance checks then notice.
class FieldWriter {
 public:
  FieldWriter(const MoversView& view, Position& position) : view_(view), position_(position) {}

  template <class Bits>
  void pieces(char /*letter*/, std::string_view /*name*/, Bits white, Bits black) {
    position_.sets[sets_++] = view_.of(view_.black ? black : white);
    position_.sets[sets_++] = view_.of(view_.black ? white : black);
  }
  template <class Bits>
  void obstacles(char /*letter*/, std::string_view /*name*/, Bits squares) {
    position_.sets[sets_++] = view_.of(squares);
  }
  template <class Bits>
  void hidden(Bits squares, std::string_view /*name*/ = {}) {
    obstacles(0, {}, squares);
  }
  void square(std::string_view /*name*/, Square square) {
    position_.sets[sets_++] = view_.board.contains(square) ? view_.of(bit<Bits128>(square)) : 0;
  }
  void counter(std::string_view /*name*/, int most, int value) {
    position_.counters[counters_++] = static_cast<std::uint8_t>(std::clamp(value, 0, most));
  }
  void counter(std::string_view name, int most, int white, int black) {
    counter(name, most, view_.black ? black : white);
    counter(name, most, view_.black ? white : black);
  }

 private:
  MoversView view_;
  Position& position_;
  int sets_ = 0;
  int counters_ = 0;
};

class FieldReader {
 public:
  FieldReader(const MoversView& view, const Position& position)
      : view_(view), position_(position) {}

  template <class Bits>
  void pieces(char /*letter*/, std::string_view /*name*/, Bits& white, Bits& black) {
    const auto mine = nextSet<Bits>();
    const auto theirs = nextSet<Bits>();
    white = view_.black ? theirs : mine;
    black = view_.black ? mine : theirs;
  }
  template <class Bits>
  void obstacles(char /*letter*/, std::string_view /*name*/, Bits& squares) {
    squares = nextSet<Bits>();
  }
  template <class Bits>
  void hidden(Bits& squares, std::string_view /*name*/ = {}) {
    squares = nextSet<Bits>();
  }
  void square(std::string_view /*name*/, Square& square) {
    const auto squares = nextSet<Bits128>();
    square = squares == 0 ? kNoSquare : lowest(squares);
  }
  template <class Number>
  void counter(std::string_view /*name*/, int /*most*/, Number& value) {
    value = static_cast<Number>(position_.counters[counters_++]);
  }
  template <class Number>
  void counter(std::string_view name, int most, Number& white, Number& black) {
    counter(name, most, view_.black ? black : white);
    counter(name, most, view_.black ? white : black);
  }

 private:
  template <class Bits>
  Bits nextSet() {
    return view_.of(static_cast<Bits>(position_.sets[sets_++]));
  }

  MoversView view_;
  const Position& position_;
  int sets_ = 0;
  int counters_ = 0;
};

}  // namespace btz
