#pragma once

#include <string>

#include "base/io/bytes.h"
#include "core/game.h"

namespace btz {

/// A sample's position as bytes, laid out as docs/formats.md says.
class PositionCodec {
 public:
  explicit PositionCodec(const Game& game)
      : sets_(game.rules().sets()),
        counters_(game.rules().counters()),
        setBytes_((game.shape().board.squares() + 7) / 8) {}

  void append(std::string& bytes, const Position& position) const {
    appendBytes(bytes, position.mover);
    for (int set = 0; set < sets_; ++set) appendBytes(bytes, position.sets[set], setBytes_);
    if (counters_ > 0) appendBytes(bytes, position.counters, counters_);
  }

  /// `position` must be new, or of the same game.
  void read(ByteReader& reader, Position& position) const {
    position.mover = reader.read<std::uint8_t>() != 0 ? Side::Black : Side::White;
    for (int set = 0; set < sets_; ++set) position.sets[set] = reader.read<Bits128>(setBytes_);
    if (counters_ > 0) position.counters = reader.read<decltype(Position::counters)>(counters_);
  }

 private:
  int sets_;
  std::size_t counters_;
  std::size_t setBytes_;
};

}  // namespace btz
