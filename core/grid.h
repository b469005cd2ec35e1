#pragma once

#include <stdexcept>

#include "core/bitboard.h"
#include "core/board_size.h"

namespace btz {

// A constexpr `Grid` that calls one of these does not compile, and the error shows the name.
[[noreturn]] inline void aBoardMustHaveFrom2To128Squares() {
  throw std::length_error("a board must have from 2 to 128 squares");
}
[[noreturn]] inline void aBoardOfOver64SquaresNeedsBits128() {
  throw std::length_error("a board of over 64 squares needs a Grid<Bits128>");
}

/// The geometry of one board, as operations on its bitboards.
template <class Bits>
class Grid {
 public:
  using Plane = Bits;

  explicit constexpr Grid(BoardSize size)
      : size_(checked(size)),
        spareBits_(8 * static_cast<int>(sizeof(Bits)) - size.squares()),
        all_(~Bits{0} >> spareBits_),
        notFirstFile_(all_ & ~file(0)),
        notLastFile_(all_ & ~file(size.width - 1)) {}

  [[nodiscard]] constexpr BoardSize size() const { return size_; }
  [[nodiscard]] constexpr Bits all() const { return all_; }

  [[nodiscard]] constexpr Bits rank(int index) const {
    return (bit<Bits>(size_.width) - 1) << (index * size_.width);
  }

  [[nodiscard]] constexpr Bits file(int index) const {
    Bits squares = 0;
    for (int row = 0; row < size_.height; ++row) squares |= bit<Bits>(row * size_.width + index);
    return squares;
  }

  /// Moves every square by at most one file and one rank. What leaves the board is lost.
  [[nodiscard]] constexpr Bits shift(Bits bits, int files, int ranks) const {
    // Ranks first: that is the costly shift, and a pawn's three directions share it.
    if (ranks > 0) bits = (bits << size_.width) & all_;
    if (ranks < 0) bits >>= size_.width;
    if (files > 0) bits = (bits & notLastFile_) << 1;
    if (files < 0) bits = (bits & notFirstFile_) >> 1;
    return bits;
  }

  [[nodiscard]] constexpr Bits both(Bits a, Bits b) const { return a & b; }
  [[nodiscard]] constexpr Bits either(Bits a, Bits b) const { return a | b; }
  [[nodiscard]] constexpr Bits complement(Bits bits) const { return all_ & ~bits; }

  [[nodiscard]] constexpr Bits rotated(Bits bits) const { return reversed(bits) >> spareBits_; }

  [[nodiscard]] constexpr Bits mirrored(Bits bits) const {
    Bits left = all_ & ~notFirstFile_;
    for (int apart = size_.width - 1; apart > 0; apart -= 2, left <<= 1) {
      // Exchanges the file `left` with the one that is `apart` from it.
      const Bits differing = (bits ^ (bits >> apart)) & left;
      bits ^= differing | differing << apart;
    }
    return bits;
  }

 private:
  static constexpr BoardSize checked(BoardSize size) {
    if (size.squares() < 2 || size.squares() > 128) aBoardMustHaveFrom2To128Squares();
    if (size.squares() > 8 * static_cast<int>(sizeof(Bits))) aBoardOfOver64SquaresNeedsBits128();
    return size;
  }

  BoardSize size_;
  int spareBits_;
  Bits all_;
  Bits notFirstFile_;
  Bits notLastFile_;
};

}  // namespace btz
