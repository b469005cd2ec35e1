#include "core/position.h"

namespace btz {

std::uint64_t Position::hash() const {
  static_assert(std::has_unique_object_representations_v<Position>);
  const auto words = std::bit_cast<std::array<Bits64, sizeof(Position) / sizeof(Bits64)>>(*this);
  std::uint64_t sum = 0;
  // Most words are zero. Each of the others gets a salt of its own, so that its place counts.
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (words[index] != 0) sum += scramble(words[index] ^ scramble(index + 1));
  }
  return sum;
}

}  // namespace btz
