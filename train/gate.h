#pragma once

#include <optional>

#include "arena/match.h"
#include "nn/family.h"
#include "selfplay/options.h"
#include "train/anchor.h"
#include "train/budget.h"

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
  bool anchor = false;

  /// The other modes ask for a gain at each step, or for nothing.
  [[nodiscard]] bool usesAnchor() const { return mode == GateMode::Sprt && anchor; }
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

struct Candidate {
  Model model;
  std::shared_ptr<const Net> net;
};

/// The nets that a candidate is measured against.
struct Incumbents {
  std::shared_ptr<const Net> best;
  std::shared_ptr<const Net> anchor;
};

/// What the gate did in one generation.
struct GateDecision {
  /// Nothing if none was due, or there was no time to judge it.
  std::optional<Candidate> candidate;
  bool accepted = false;
  /// Nothing if the gate is off.
  std::optional<GateMatch> match;
  /// Of the net that would be the best after `match`. If stronger, that becomes the anchor.
  std::optional<AnchorMatch> anchor;
  /// It was weaker, so the anchor is the best net again.
  bool restoresAnchor = false;
  /// Without the match against the anchor.
  double seconds = 0;
  /// Added up over the threads.
  double workSeconds = 0;
};

/// Decides whether the learner's candidate replaces the best net.
class Gate {
 public:
  /// Both nets search as self-play does, noise included. Without the noise, an untrained net's
  /// slight preferences act as a fixed strategy, which can beat every net that is trained on its
  /// games, and so stall a run at its start.
  Gate(Game game, const GateOptions& options, const SelfPlayOptions& selfPlay, std::uint64_t seed,
       MakeNet makeNet, ThreadPool& pool)
      : game_(std::move(game)),
        options_(options),
        search_(selfPlay.search),
        book_(selfPlay.book),
        // A game has about as many plies as its board has squares.
        anchorSchedule_(selfPlay.simulations, 1.0 * options.nodes * game_.shape().board.squares()),
        seed_(seed),
        makeNet_(std::move(makeNet)),
        pool_(pool) {}

  /// A candidate is due every `gate.every` generations, and in the last generation.
  GateDecision judge(const GenerationPlan& plan, std::optional<Model> candidate,
                     const Incumbents& incumbents, bool last);

  /// For a run that has played all its games: whether its last match against the anchor is to come.
  [[nodiscard]] bool owesAnchorMatch(const RunTotals& totals, const Incumbents& incumbents) const;

  /// On openings of that generation's own. The mode must not be off.
  GateMatch play(std::uint64_t generation, const std::shared_ptr<const Net>& candidate,
                 const std::shared_ptr<const Net>& best, const Deadline& deadline);

 private:
  /// By a match against `best`, or without one if that is null.
  GateDecision admit(const GenerationPlan& plan, Model candidate,
                     const std::shared_ptr<const Net>& best);
  AnchorMatch playAnchor(const GenerationPlan& plan, int pairs,
                         const std::shared_ptr<const Net>& net,
                         const std::shared_ptr<const Net>& anchor);
  NextOpening openingsOf(std::uint64_t number);
  /// Each `number` has openings of its own.
  MatchResult playPairs(std::uint64_t number, const std::shared_ptr<const Net>& first,
                        const std::shared_ptr<const Net>& second, MatchPlan plan, int gamesAtOnce);

  Game game_;
  GateOptions options_;
  SearchOptions search_;
  Book book_;
  bool warnedOfOpenings_ = false;
  AnchorSchedule anchorSchedule_;
  std::uint64_t seed_;
  MakeNet makeNet_;
  ThreadPool& pool_;
};

}  // namespace btz
