#include "nn/sparse/first_layer.h"

#include <algorithm>
#include <limits>

namespace btz {
namespace {

/// A search hops between lines, so the nearest of several positions saves a third of the rows. In
/// a narrow net, finding it costs as much as that saves; for many games, the sums crowd the cache.
std::size_t historyLength(std::size_t width, int slots) {
  return width >= 512 ? std::max(1, 8 / slots) : 1;
}

constexpr int kBitsAtOnce = 4;
using FeatureList = FixedList<std::uint16_t, sizeof(Features) * 8 + kBitsAtOnce>;

/// Lists the bits in groups, and so may write past the list's end. That saves a branch on their
/// number, which cannot be predicted.
void listBits(Bits64 bits, int first, FeatureList& list) {
  std::uint16_t* next = list.end();
  list.resize(list.size() + count(bits));
  do {
    for (int i = 0; i < kBitsAtOnce; ++i, bits &= bits - 1) {
      *next++ = static_cast<std::uint16_t>(first + lowest(bits | bit<Bits64>(63)));
    }
  } while (bits != 0);
}

}  // namespace

FirstLayer::FirstLayer(const Kernels& kernels, const QuantisedWeights& weights,
                       const GameShape& shape, int slots)
    : kernels_(kernels),
      weights_(weights),
      featureWords_(shape.featureWords()),
      histories_(2UL * slots,
                 History{.latest = std::vector(historyLength(weights.width, slots),
                                               Accumulator{.sums = weights.inputBiases})}) {}

const FirstLayer::Accumulator& FirstLayer::nearest(const History& history,
                                                   const Features& features) const {
  if (history.latest.size() == 1) return history.latest[0];
  // The index is packed into the low bits, so that the choice takes no branch.
  constexpr int kIndices = 256;
  unsigned best = std::numeric_limits<unsigned>::max();
  for (unsigned index = 0; index < history.latest.size(); ++index) {
    unsigned distance = 0;
    for (int word = 0; word < featureWords_; ++word) {
      distance += count(features[word] ^ history.latest[index].features[word]);
    }
    best = std::min(best, distance * kIndices + index);
  }
  return history.latest[best % kIndices];
}

const std::int16_t* FirstLayer::sums(const Features& features, int slot, Side mover) {
  History& history = histories_[2 * slot + static_cast<int>(mover)];
  const Accumulator& from = nearest(history, features);
  Accumulator& to = history.latest[history.oldest];
  if (++history.oldest == history.latest.size()) history.oldest = 0;

  FeatureList added;
  FeatureList removed;
  for (int word = 0; word < featureWords_; ++word) {
    const Bits64 changed = features[word] ^ from.features[word];
    listBits(changed & features[word], 64 * word, added);
    listBits(changed & ~features[word], 64 * word, removed);
    to.features[word] = features[word];
  }
  kernels_.accumulate(from.sums.data(), weights_.inputRows.data(), weights_.width, added, removed,
                      to.sums.data());
  return to.sums.data();
}

}  // namespace btz
