#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/planes.h"
#include "core/types.h"

namespace btz {

/// A word of `Features` that adds to a move's class, if it has the square that the move ends on.
struct ClassWord {
  int word;
  /// A power of two.
  int adds;
  /// For each action, that square's bit in this word; 0 if it has none here.
  std::vector<Bits64> targets;
};

/// The sizes that a net for a game must have.
struct GameShape {
  BoardSize board;
  int rawPlanes;
  int inputPlanes;
  int actionsPerSquare;
  /// Those that this net's policy goes by; see `GameSpec::moveClasses`.
  std::span<const ClassWord> classWords;

  [[nodiscard]] int actions() const { return board.squares() * actionsPerSquare; }
  [[nodiscard]] int inputs() const { return board.squares() * inputPlanes; }
  [[nodiscard]] int wordsPerPlane() const { return (board.squares() + 63) / 64; }
  [[nodiscard]] int featureWords() const { return wordsPerPlane() * inputPlanes; }
  [[nodiscard]] int moveClasses() const {
    return classWords.empty() ? 1 : 2 * classWords.back().adds;
  }

  /// Where a bit of `Features` lies in a net's input of [planes, ranks, files].
  [[nodiscard]] int inputIndex(int word, int bitInWord) const {
    return word / wordsPerPlane() * board.squares() + word % wordsPerPlane() * 64 + bitInWord;
  }

  /// Writes class * actions() + action for each move: its row in a policy that has one for each
  /// class.
  template <class Row>
  void policyRows(const Features& features, std::span<const Action> moves, Row* rows) const {
    std::ranges::copy(moves, rows);
    for (const auto& [word, adds, targets] : classWords) {
      const Bits64 squares = features[word];
      const int step = adds * actions();
      for (std::size_t i = 0; i < moves.size(); ++i)
        rows[i] += static_cast<Row>(step * static_cast<int>((squares & targets[moves[i]]) != 0));
    }
  }
};

}  // namespace btz
