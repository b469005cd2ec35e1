// A position written out whole, for the solver's table. In a built-in game, colour is left out,
// since a position is seen from the mover's side; and of two mirror images, the smaller stands for
// both.
#pragma once

#include <algorithm>

#include "alphabeta/proof_table.h"
#include "core/custom/custom_rules.h"
#include "core/rules/breakthrough.h"

namespace btz {

/// One word, for a small board that has nothing but two sides' pieces.
struct ShortKeys {
  using ProofTable = btz::ProofTable<1>;
  using Key = ProofTable::Key;

  template <class Rules>
  static constexpr bool kPossible = std::same_as<Rules, Breakthrough<Bits64>>;
  static bool fit(BoardSize size) { return 2 * size.squares() <= ProofTable::kKeyBitsInFirstWord; }

  template <class Rules>
  static Key of(const Rules& rules, const typename Rules::State& state) {
    const int squares = rules.grid().size().squares();
    const Bits64 image =
        rules.mirroredSquares(state.mine) << squares | rules.mirroredSquares(state.theirs);
    return {std::min(state.mine << squares | state.theirs, image)};
  }
};

template <class Bits>
struct LongKeys {
  using ProofTable = btz::ProofTable<1 + 3 * sizeof(Bits) / sizeof(Bits64)>;
  using Key = ProofTable::Key;

  template <class Rules>
  static Key of(const Rules& rules, const typename Rules::State& state) {
    std::array sets{state.mine, state.theirs, state.marked};
    std::array image = sets;
    for (Bits& squares : image) squares = rules.mirroredSquares(squares);
    Key key{state.movesLeft};
    for (std::size_t word = 1; const Bits squares : std::min(sets, image)) {
      key[word++] = lowHalf(squares);
      if constexpr (sizeof squares > sizeof(Bits64)) key[word++] = highHalf(squares);
    }
    return key;
  }
};

/// A custom game's fields, bit after bit, beginning in the last word.
template <std::size_t kWords>
struct CustomKeys {
  using ProofTable = btz::ProofTable<kWords>;
  using Key = ProofTable::Key;

  static bool fit(const CustomGame& game) {
    const int bits = game.sets() * game.spec().board.squares() + 8 * game.counters() + 2;
    return bits <= ProofTable::kKeyBitsInFirstWord + 64 * (static_cast<int>(kWords) - 1);
  }

  static Key of(const CustomRules& rules, const Position& position) {
    Key key{};
    std::size_t used = 0;
    const auto put = [&](Bits64 bits, int size) {
      const Bits128 shifted = Bits128{bits} << (used % 64);
      const std::size_t word = kWords - 1 - used / 64;
      key[word] |= lowHalf(shifted);
      if (word > 0) key[word - 1] |= highHalf(shifted);
      used += size;
    };
    const CustomGame& game = rules.game();
    const int squares = game.spec().board.squares();
    for (int set = 0; set < game.sets(); ++set) {
      put(lowHalf(position.sets[set]), std::min(squares, 64));
      if (squares > 64) put(highHalf(position.sets[set]), squares - 64);
    }
    for (int counter = 0; counter < game.counters(); ++counter) put(position.counters[counter], 8);
    put(position.mover == Side::Black ? 1 : 0, 1);
    put(rules.drawCountsAs() == Result::BlackWins ? 1 : 0, 1);
    return key;
  }
};

}  // namespace btz
