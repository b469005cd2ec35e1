#pragma once

#include <memory>

#include "nn/family.h"

namespace btz {

/// A net's weights, and the same made ready to play. Contenders are compared by their addresses.
struct Contender {
  Model model;
  std::shared_ptr<const Net> net;
};

using ContenderPointer = std::shared_ptr<const Contender>;

inline ContenderPointer contenderOf(Model model, const MakeNet& makeNet) {
  std::shared_ptr<const Net> net = makeNet(model);
  return std::make_shared<Contender>(Contender{std::move(model), std::move(net)});
}

/// How a net did against the fallback. The metrics show these numbers.
enum class FallbackVerdict : std::int8_t { Weaker = -1, Unclear, Stronger };

/// The two nets that a run holds on to. They may be the same one.
struct Incumbents {
  /// It plays the games.
  ContenderPointer best;
  /// The last best net that proved stronger than the fallback before it.
  ContenderPointer fallback;

  /// After a generation in which `winner` came through the gate, and then got that verdict.
  [[nodiscard]] Incumbents after(const ContenderPointer& winner, FallbackVerdict verdict) const {
    return {.best = verdict == FallbackVerdict::Weaker ? fallback : winner,
            .fallback = verdict == FallbackVerdict::Stronger ? winner : fallback};
  }
};

}  // namespace btz
