#pragma once

#include "apps/python/bindings.h"
#include "core/game.h"

namespace btz {

/// A game, and its moves' texts, which are made once. There is one for each name, and it lasts.
class SpelledGame {
 public:
  struct Spelling {
    std::string text;
    nb::str object;
  };

  /// Throws InputError.
  static SpelledGame& named(const std::string& name);
  /// With the planes of that very game, which an older net may need.
  static SpelledGame& of(const Game& game);

  [[nodiscard]] const Game& game() const { return game_; }
  const Spelling& spelling(Side mover, Action action);

 private:
  explicit SpelledGame(Game game);

  Game game_;
  /// White's, then Black's.
  std::vector<std::optional<Spelling>> spellings_;
};

/// Python's `Game`.
struct GameHandle {
  SpelledGame* spelled;

  [[nodiscard]] const Game& game() const { return spelled->game(); }
};

/// Python's `Position`.
struct GamePosition : GameHandle {
  Position position;
};

}  // namespace btz
