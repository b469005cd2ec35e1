#include "mcts/gumbel.h"

#include <algorithm>
#include <bit>

#include "base/softmax.h"

namespace btz {
namespace {

constexpr float kNever = -1e9F;

/// One number for each edge, and room to fill the last vector.
using EdgeNumbers = std::array<float, kMaxLegalActions + kFloatLanes>;

/// The logarithm of `of(edge)` for each edge.
template <class Of>
EdgeNumbers logarithms(std::span<const Edge> edges, const Of& of) {
  EdgeNumbers numbers;
  std::ranges::transform(edges, numbers.begin(), of);
  storeFloats(&numbers[edges.size()], Floats{} + 1);
  for (std::size_t i = 0; i < edges.size(); i += kFloatLanes)
    storeFloats(&numbers[i], logarithm(loadFloats(&numbers[i])));
  return numbers;
}

float leastPrior(const Edge& edge) { return std::max(edge.prior(), 1e-20F); }

/// Values count for more as they rest on more visits; 50 is the paper's c_visit.
float valueWeight(std::uint32_t mostVisits, float valueScale) {
  return (50 + static_cast<float>(mostVisits)) * valueScale;
}

}  // namespace

void SequentialHalving::start(std::span<const Edge> edges, std::uint32_t simulations,
                              const SearchOptions& options, Random& random) {
  candidates_.clear();
  // Gumbel noise is -log(-log(uniform)).
  const EdgeNumbers noise = logarithms(edges, [&](const Edge&) { return random.uniform(); });
  const EdgeNumbers logits = logarithms(
      edges, [&](const Edge& edge) { return leastPrior(edge) / -noise[&edge - edges.data()]; });
  for (std::size_t i = 0; i < edges.size(); ++i) {
    if (!edges[i].outlook.lost())
      candidates_.push({.edge = &edges[i], .noisyLogit = logits[i], .score = logits[i]});
  }
  sortByScore(candidates_.size());
  survivors_ = std::min<std::size_t>(
      {candidates_.size(), static_cast<std::size_t>(options.gumbelMoves), simulations});
  roundsLeft_ = std::max<std::uint32_t>(1, std::bit_width(survivors_ - 1));
  simulationsLeft_ = unplanned_ = simulations;
  visitTarget_ = 0;
  valueScale_ = options.gumbelValueScale;
  startRound();
}

void SequentialHalving::startRound() {
  const auto moves = static_cast<std::uint32_t>(survivors_);
  // What a round cannot share out evenly goes to the later ones, and the last takes it all.
  const std::uint32_t each = roundsLeft_ > 1 ? std::max(1U, unplanned_ / roundsLeft_ / moves)
                                             : (unplanned_ + moves - 1) / moves;
  visitTarget_ += each;
  unplanned_ -= std::min(unplanned_, each * moves);
  current_ = 0;
}

void SequentialHalving::rankSurvivors() {
  const std::span<RootCandidate> remaining(candidates_.begin(), survivors_);
  std::uint32_t mostVisits = 0;
  for (const RootCandidate& candidate : remaining)
    mostVisits = std::max(mostVisits, candidate.edge->visits);
  const float weight = valueWeight(mostVisits, valueScale_);
  for (RootCandidate& candidate : remaining) {
    const Edge& edge = *candidate.edge;
    candidate.score =
        edge.visits == 0 ? kNever : candidate.noisyLogit + weight * edge.mean.expected();
  }
  sortByScore(survivors_);
}

void SequentialHalving::sortByScore(std::size_t count) {
  // Each one's place is found by counting, which takes no branch that could be mispredicted.
  std::array<std::int32_t, kMaxLegalActions + kIntLanes> keys;
  FixedList<RootCandidate, kMaxLegalActions> unsorted;
  for (std::size_t i = 0; i < count; ++i) {
    unsorted.push(candidates_[i]);
    // These order as the scores do, and the index in their last bits breaks ties.
    const auto bits = std::bit_cast<std::int32_t>(candidates_[i].score);
    keys[i] = ((bits ^ ((bits >> 31) & INT32_MAX)) | (kMaxLegalActions - 1)) - static_cast<int>(i);
  }
  std::fill_n(&keys[count], kIntLanes, INT32_MIN);
  for (std::size_t i = 0; i < count; ++i) {
    Ints better{};
    for (std::size_t first = 0; first < count; first += kIntLanes) {
      Ints others;
      std::memcpy(&others, &keys[first], sizeof others);
      better -= others > keys[i];
    }
    candidates_[better[0] + better[1] + better[2] + better[3]] = unsorted[i];
  }
}

const Edge* SequentialHalving::next() {
  while (roundsLeft_ > 0) {
    if (current_ >= survivors_) {
      rankSurvivors();
      survivors_ = (survivors_ + 1) / 2;
      if (--roundsLeft_ > 0 && survivors_ > 0) startRound();
    } else if (const Edge* edge = candidates_[current_].edge; edge->outlook.lost()) {
      std::shift_left(candidates_.begin() + current_, candidates_.end(), 1);
      candidates_.pop();
      survivors_ = std::min(survivors_, candidates_.size());
    } else if (edge->visits < visitTarget_ && simulationsLeft_ > 0 && !edge->outlook.drawn()) {
      --simulationsLeft_;
      return edge;
    } else {
      ++current_;
    }
  }
  return nullptr;
}

const Edge& SequentialHalving::best() const {
  return *std::ranges::find_if(candidates_, [](const RootCandidate& candidate) {
            return !candidate.edge->outlook.lost();
          })->edge;
}

void improvedPolicy(const Node& root, std::span<const Edge> edges, float valueScale,
                    std::span<float> shares) {
  float triedPrior = 0;
  float triedValue = 0;
  std::uint32_t mostVisits = 0;
  for (const Edge& edge : edges) {
    if (edge.visits == 0) continue;
    triedPrior += edge.prior();
    triedValue += edge.prior() * edge.mean.expected();
    mostVisits = std::max(mostVisits, edge.visits);
  }
  // An untried move is taken to be as good as the prior's average tried one.
  const float untried = triedPrior > 0 ? triedValue / triedPrior : root.mean.expected();
  const float weight = valueWeight(mostVisits, valueScale);
  const EdgeNumbers logits = logarithms(edges, leastPrior);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const Edge& edge = edges[i];
    const float value = edge.visits == 0 ? untried : edge.mean.expected();
    shares[i] = edge.outlook.lost() ? kNever : logits[i] + weight * value;
  }
  softmax(shares, edges.size());
}

}  // namespace btz
