#pragma once

#include <string>
#include <vector>

#include "core/game.h"

namespace btz {

/// Lines that games begin with. A `Line` takes hundreds of bytes and a book may have millions, so
/// they are packed into about as much room as their text takes.
class OpeningBook {
 public:
  explicit OpeningBook(Game game) : game_(std::move(game)) {}

  void add(const Line& line);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  [[nodiscard]] bool empty() const { return starts_.empty(); }
  /// It plays the line's moves again.
  [[nodiscard]] Line operator[](std::size_t index) const;

 private:
  Game game_;
  /// For each line: a bit for each word in which its start differs from the game's, those words,
  /// and its actions.
  std::string bytes_;
  std::vector<std::uint32_t> starts_;
};

}  // namespace btz
