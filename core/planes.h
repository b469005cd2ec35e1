// A net sees a position as planes of bits. A game writes the recipe for them once, as a template
// over an algebra with shift, both, either and complement. `Grid` runs the recipe on bitboards;
// `PlaneProgram` writes it down, so that an exported model can run it too.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/bitboard.h"
#include "core/board_size.h"
#include "core/types.h"

namespace btz {

inline constexpr int kMaxInputPlanes = 32;

/// The input planes of one position, each in as many whole words as the board needs. So a board of
/// one word can have twice `kMaxInputPlanes`.
using Features = std::array<Bits64, std::size_t{2} * kMaxInputPlanes>;

/// What a raw plane is when Black is to move.
struct RawPlane {
  /// The plane that holds the same for the other side; itself, if it belongs to neither.
  int partner;
  bool turned;
};

class PlaneProgram {
 public:
  /// The number of the instruction that computes it.
  using Plane = int;

  enum class Operation : std::uint8_t { Raw, Shift, Both, Either, Complement };

  struct Instruction {
    Operation operation;
    /// The operand; for `Raw`, the number of the raw plane.
    Plane first = 0;
    Plane second = 0;
    int files = 0;
    int ranks = 0;
  };

  Plane raw(int index) { return append({.operation = Operation::Raw, .first = index}); }
  Plane shift(Plane plane, int files, int ranks) {
    return append({.operation = Operation::Shift, .first = plane, .files = files, .ranks = ranks});
  }
  Plane both(Plane a, Plane b) {
    return append({.operation = Operation::Both, .first = a, .second = b});
  }
  Plane either(Plane a, Plane b) {
    return append({.operation = Operation::Either, .first = a, .second = b});
  }
  Plane complement(Plane plane) {
    return append({.operation = Operation::Complement, .first = plane});
  }

  std::vector<Instruction> instructions;

  struct Output {
    Plane plane;
    /// If given, the output is empty unless this side is to move.
    std::optional<Side> mover;
  };
  /// A net reads the first `GameShape::inputPlanes` of these.
  std::vector<Output> outputs;

 private:
  Plane append(const Instruction& instruction) {
    instructions.push_back(instruction);
    return static_cast<Plane>(instructions.size()) - 1;
  }
};

}  // namespace btz
