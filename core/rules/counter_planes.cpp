#include "core/rules/counter_planes.h"

#include <algorithm>
#include <bit>

namespace btz {

int lowBitsOfCounter(int most, int room) {
  int lowBits = 0;
  while ((most >> lowBits) + lowBits > room) ++lowBits;
  return lowBits;
}

std::vector<CounterPlane> counterPlanes(int most, int squares, CounterCode code) {
  const bool exact = code == CounterCode::Exact;
  const int bits = std::bit_width(static_cast<unsigned>(most));
  std::vector<CounterPlane> planes(exact ? (bits + squares - 1) / squares : 1);
  const int room = static_cast<int>(planes.size()) * squares;
  const int lowBits = exact ? lowBitsOfCounter(most, room) : 0;

  for (int value = 0; value <= most; ++value) {
    const auto mark = [&](int place) {
      planes[place / squares][value] |= bit<Bits128>(place % squares);
    };
    const int filled = exact ? value >> lowBits : value * std::min(most, squares) / most;
    for (int place = 0; place < filled; ++place) mark(place);
    for (int low = 0; low < lowBits; ++low) {
      if ((value >> low) % 2 == 1) mark(room - 1 - low);
    }
  }
  return planes;
}

}  // namespace btz
