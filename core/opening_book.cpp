#include "core/opening_book.h"

#include <bit>

#include "base/io/bytes.h"

namespace btz {
namespace {

using PositionWords = std::array<Bits64, sizeof(Position) / sizeof(Bits64)>;
using WordMask = std::uint32_t;
static_assert(std::tuple_size_v<PositionWords> <= 8 * sizeof(WordMask));

}  // namespace

void OpeningBook::add(const Line& line) {
  if (bytes_.size() > UINT32_MAX) throw InputError("there are too many openings");
  starts_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  const auto usual = std::bit_cast<PositionWords>(game_.start());
  const auto own = std::bit_cast<PositionWords>(line.start());
  WordMask differing = 0;
  for (std::size_t word = 0; word < own.size(); ++word) {
    if (own[word] != usual[word]) differing |= WordMask{1} << word;
  }
  appendBytes(bytes_, differing);
  forEachSquare(Bits64{differing}, [&](int word) { appendBytes(bytes_, own[word]); });
  for (const Action action : line.actions()) appendBytes(bytes_, action);
}

Line OpeningBook::operator[](std::size_t index) const {
  const std::size_t end = index + 1 < size() ? starts_[index + 1] : bytes_.size();
  ByteReader reader(std::string_view(bytes_).substr(starts_[index], end - starts_[index]));
  auto own = std::bit_cast<PositionWords>(game_.start());
  forEachSquare(Bits64{reader.read<WordMask>()},
                [&](int word) { own[word] = reader.read<Bits64>(); });
  Line line(std::bit_cast<Position>(own));
  while (!reader.rest().empty()) line.play(game_, reader.read<Action>());
  return line;
}

}  // namespace btz
