#pragma once

#include <string>

#include "base/io/bytes.h"
#include "core/game.h"

namespace btz {

/// A sample's position as bytes, laid out as docs/formats.md says.
class PositionCodec {
 public:
  explicit PositionCodec(const Game& game)
      : custom_(game.custom()),
        squares_(game.shape().board.squares()),
        setBytes_((squares_ + 7) / 8) {}

  void append(std::string& bytes, const Position& position) const {
    const unsigned black = position.mover == Side::Black ? kBlackToMove : 0;
    const bool marks = position.sets[2] != 0;
    const unsigned builtIn = (marks ? kHasMarks : 0) | (position.counters[0] << kMovesLeftShift);
    appendBytes<std::uint8_t>(bytes, black | (custom_ != nullptr ? 0 : builtIn));
    for (int set = 0; set < setCount(marks); ++set) {
      appendBytes(bytes, position.sets[set], setBytes_);
    }
    if (custom_ != nullptr) appendBytes(bytes, position.counters, custom_->counters());
  }

  /// `position` must be new, or of the same game.
  void read(ByteReader& reader, Position& position) const {
    const auto flags = reader.read<std::uint8_t>();
    position.mover = (flags & kBlackToMove) != 0 ? Side::Black : Side::White;
    position.sets[2] = 0;
    for (int set = 0; set < setCount((flags & kHasMarks) != 0); ++set) {
      position.sets[set] = reader.read<Bits128>(setBytes_);
    }
    if (custom_ != nullptr) {
      position.counters = reader.read<decltype(Position::counters)>(custom_->counters());
    } else {
      position.counters[0] = flags >> kMovesLeftShift;
    }
  }

  [[nodiscard]] bool isOfCustomGame() const { return custom_ != nullptr; }

  [[nodiscard]] bool isPossible(const Position& position) const {
    if (custom_ != nullptr) return custom_->inRange(position);
    return (position.sets[0] | position.sets[1] | position.sets[2]) >> squares_ == 0;
  }

 private:
  static constexpr unsigned kBlackToMove = 1;
  static constexpr unsigned kHasMarks = 2;
  static constexpr unsigned kMovesLeftShift = 2;

  [[nodiscard]] int setCount(bool marks) const {
    if (custom_ != nullptr) return custom_->sets();
    return marks ? 3 : 2;
  }

  const CustomGame* custom_;
  int squares_;
  std::size_t setBytes_;
};

}  // namespace btz
