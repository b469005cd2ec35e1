#include "selfplay/table.h"

#include <algorithm>
#include <cmath>

namespace btz {

Table::Table(const Game& game, const SearchOptions& search, const SelfPlayOptions& options,
             int slot)
    : game_(game),
      options_(options),
      drawsMoves_(search.root == RootRule::Dirichlet && options.temperature > 0),
      search_(game, search, Search::capacityForVisits(options.simulations), slot) {}

void Table::start(std::uint64_t seed, std::uint64_t number) {
  random_ = Random(seed, Stream::Game, number);
  number_ = number;
  plies_ = 0;
  winner_.reset();
  samples_.clear();
  const Position opening = randomOpening();
  search_.reset(opening, random_.bits());
  search_.begin(options_.simulations);
}

Position Table::randomOpening() {
  Position position = game_.start();
  for (const int wanted = random_.below(options_.openingPlies + 1); plies_ < wanted; ++plies_) {
    const ActionList legal = game_.legalActions(position);
    const Position next = game_.after(position, game_.randomOpeningMove(position, legal, random_));
    if (game_.outlook(next).decided()) break;
    position = next;
  }
  return position;
}

EvalRequest* Table::next() {
  // Games are played to the very end. Decided positions need no net, so they cost nothing, and
  // they teach the policy to finish a game and the value how one looks.
  while (!winner_) {
    if (EvalRequest* request = search_.next()) return request;
    samples_.push_back(
        {.position = search_.position(), .value = search_.value(), .policy = search_.policy()});
    search_.play(choose(samples_.back().policy));
    ++plies_;
    winner_ = game_.winner(search_.position());
    if (!winner_) search_.begin(options_.simulations);
  }
  return nullptr;
}

Action Table::choose(const Policy& policy) {
  if (!drawsMoves_ || plies_ >= options_.temperaturePlies || search_.outlook().decided()) {
    return search_.bestAction();
  }
  // The highest logit after Gumbel noise is a draw from the softmax, and nothing can overflow.
  Policy noisy = policy;
  for (ActionShare& move : noisy) {
    move.share = std::log(move.share) / options_.temperature + random_.gumbel();
  }
  return std::ranges::max(noisy, {}, &ActionShare::share).action;
}

PlayedGame Table::finish() {
  const Side winner = winner_.value_or(Side::White);
  WhiteValue target = forWhite(Value(1), winner);
  for (std::size_t index = samples_.size(); index-- > 0;) {
    Sample& sample = samples_[index];
    target = forWhite(sample.value, sample.position.mover).towards(target, options_.valueLambda);
    sample.value = forMover(target, sample.position.mover);
  }
  PlayedGame played{
      .number = number_, .winner = winner, .plies = plies_, .samples = SampleBlock(game_)};
  for (const Sample& sample : samples_) played.samples.add(sample);
  return played;
}

}  // namespace btz
