#pragma once

#include <unordered_set>

#include "base/random.h"
#include "core/opening_book.h"

namespace btz {

inline constexpr Range kOpeningPliesRange = Range::integers(0, 100);
inline constexpr std::uintmax_t kMaxBookBytes = 64 << 20;

/// Makes openings of random moves, one for each call. They end in different, undecided positions;
/// once it finds no new one, it goes through them again.
class RandomOpenings {
 public:
  static constexpr int kUsualPlies = 4;

  /// Without `plies`, they have the usual number, and more once those have run out.
  RandomOpenings(const Game& game, std::optional<int> plies, Random random);

  /// Fewer than were asked for if random games are decided before that.
  [[nodiscard]] int plies() const { return plies_; }

  Line operator()();

 private:
  /// Stops early at a decided position.
  Line randomLine();
  /// Adds a new one of `plies_`, unless many tries find none. Returns the most plies after which
  /// one of the tries was undecided.
  int findOne();

  Game game_;
  Random random_;
  int plies_;
  int mostPlies_;
  OpeningBook found_;
  std::unordered_set<std::uint64_t> seen_;
  std::size_t given_ = 0;
};

/// A book: games in PGN or SGF, or one opening on each line, as a FEN, EPD, moves from the start,
/// or "FEN moves ...". Throws InputError, naming `origin` and the line or game.
OpeningBook parseOpenings(const Game& game, std::string_view text, const std::string& origin);

}  // namespace btz
