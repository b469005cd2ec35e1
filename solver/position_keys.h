// A position written out whole, for the solver's table. Colour is left out if the rules are the
// same for both, since a position is seen from the mover's side; and of two mirror images, the
// smaller stands for both.
#pragma once

#include <algorithm>

#include "alphabeta/search_rules.h"
#include "solver/proof_table.h"

namespace btz {

/// For Breakthrough: one word on a small board, and otherwise whole words after an empty one.
template <class Bits, bool kShort = false>
struct PawnKeys {
  using ProofTable = btz::ProofTable<kShort ? 1 : 1 + 2 * sizeof(Bits) / sizeof(Bits64)>;
  using Key = ProofTable::Key;

  static Key of(const Breakthrough<Bits>& rules, const Breakthrough<Bits>::State& state) {
    const std::array sets{state.mine, state.theirs};
    const std::array image{rules.grid().mirrored(state.mine), rules.grid().mirrored(state.theirs)};
    if constexpr (kShort) {
      const int squares = rules.grid().size().squares();
      return {std::min(sets[0] << squares | sets[1], image[0] << squares | image[1])};
    } else {
      Key key{};
      std::memcpy(&key[1], std::min(sets, image).data(), sizeof sets);
      return key;
    }
  }
};

/// Any game's fields, bit after bit, beginning in the last word.
template <std::size_t kWords>
struct FieldKeys {
  using ProofTable = btz::ProofTable<kWords>;
  using Key = ProofTable::Key;

  static bool fit(const GameRules& game) {
    const int bits = game.sets() * game.spec().board.squares() + 8 * game.counters() + 2;
    return bits <= ProofTable::kKeyBitsInFirstWord + 64 * (static_cast<int>(kWords) - 1);
  }

  static Key of(const AnyRules& rules, const Position& position) {
    if (!rules.rules().spec().mirror) return packed(rules, position);
    Position image = position;
    rules.rules().mirror(image);
    return packed(rules, image.sets < position.sets ? image : position);
  }

 private:
  static Key packed(const AnyRules& rules, const Position& position) {
    Key key{};
    std::size_t used = 0;
    const auto put = [&](Bits64 bits, int size) {
      const Bits128 shifted = Bits128{bits} << (used % 64);
      const std::size_t word = kWords - 1 - used / 64;
      key[word] |= lowHalf(shifted);
      if (word > 0) key[word - 1] |= highHalf(shifted);
      used += size;
    };
    const GameRules& game = rules.rules();
    const int squares = game.spec().board.squares();
    for (int set = 0; set < game.sets(); ++set) {
      put(lowHalf(position.sets[set]), std::min(squares, 64));
      if (squares > 64) put(highHalf(position.sets[set]), squares - 64);
    }
    for (int counter = 0; counter < game.counters(); ++counter) put(position.counters[counter], 8);
    put(game.spec().sides == Sides::Differ && position.mover == Side::Black ? 1 : 0, 1);
    put(rules.drawCountsAs() == winFor(position.mover) ? 1 : 0, 1);
    return key;
  }
};

}  // namespace btz
