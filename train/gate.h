#pragma once

#include <optional>

#include "train/budget.h"
#include "train/incumbents.h"
#include "train/net_matches.h"

namespace btz {

enum class GateMode : std::uint8_t { Sprt, Fixed, Off };

/// A config's `gate.*` keys.
struct GateOptions {
  GateMode mode = {};
  int every = 0;
  int games = 0;
  int nodes = 0;
  int openingPlies = 0;
  double score = 0;
  double eloMargin = 0;
  double errorRate = 0;
  bool fallback = false;

  /// Only the sequential test admits a weaker net on purpose, and so needs the check.
  [[nodiscard]] bool usesFallback() const { return mode == GateMode::Sprt && fallback; }
};

struct GateMatch {
  /// The candidate's.
  Score score;
  bool accepted = false;
  /// The deadline ended the match before it was settled, so the best net stays.
  bool cutShort = false;
  /// Added up over the threads.
  double workSeconds = 0;
};

/// What the gate did in one generation.
struct GateDecision {
  /// Null if none was due, or there was no time to judge it.
  ContenderPointer candidate;
  /// The candidate, or else the best net so far.
  ContenderPointer winner;
  /// Nothing if the gate is off.
  std::optional<GateMatch> match;
  double seconds = 0;
  /// Added up over the threads.
  double workSeconds = 0;
};

/// Decides whether the learner's candidate replaces the best net.
class Gate {
 public:
  Gate(const GateOptions& options, NetMatches& matches, MakeNet makeNet)
      : options_(options), matches_(matches), makeNet_(std::move(makeNet)) {}

  /// A candidate is due every `gate.every` generations, and in the last generation.
  GateDecision judge(const GenerationPlan& plan, std::optional<Model> candidate,
                     const ContenderPointer& best, bool last);

  /// On openings of that generation's own. The mode must not be off.
  GateMatch play(std::uint64_t generation, const std::shared_ptr<const Net>& candidate,
                 const std::shared_ptr<const Net>& best, const Deadline& deadline);

 private:
  GateOptions options_;
  NetMatches& matches_;
  MakeNet makeNet_;
};

}  // namespace btz
