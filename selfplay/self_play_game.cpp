#include "selfplay/self_play_game.h"

#include <algorithm>
#include <cmath>

namespace btz {
namespace {

/// A chance to win of 15 to 85%. Games from there can go either way, and so teach the most.
constexpr float kCloseValue = 0.7F;

}  // namespace

SelfPlayGame::SelfPlayGame(const Game& game, const SelfPlayOptions& options, int slot)
    : game_(game.withLookAhead(options.search.lookAhead)),
      options_(options),
      samplesMoves_(options.search.root == RootRule::Dirichlet && options.temperature > 0),
      opening_(game_, slot),
      search_(game, options.search, Search::capacityForVisits(options.simulations), slot),
      played_{.samples = SampleBlock(game)} {}

void SelfPlayGame::start(std::uint64_t seed, std::uint64_t number) {
  random_ = Random(seed, Stream::Game, number);
  number_ = number;
  played_ = {.samples = SampleBlock(game_), .games = 1};
  over_ = false;
  lines_ = 0;
  if (const Book& book = options_.book) {
    beginLine({.position = (*book)[random_.below(book->size())].position()});
  } else {
    const int plies = random_.below(options_.openingPlies + 1);
    const int evenPlies = std::min(plies, options_.evenPlies);
    const Start start = afterRandomMoves({.position = game_.start()}, evenPlies);
    opening_.begin(start.position, start.plies, start.plies + plies - evenPlies);
    beginLineIfOpened();
  }
}

void SelfPlayGame::beginLineIfOpened() {
  if (opening_.done()) beginLine({.position = opening_.position(), .plies = opening_.plies()});
}

SelfPlayGame::Start SelfPlayGame::afterRandomMoves(Start start, int plies) {
  for (const int end = start.plies + plies; start.plies < end; ++start.plies) {
    const ActionList legal = game_.legalActions(start.position);
    const Position next =
        game_.after(start.position, game_.randomOpeningMove(start.position, legal, random_));
    if (game_.outlook(next).decided()) break;
    start.position = next;
  }
  return start;
}

void SelfPlayGame::beginLine(const Start& start) {
  ++lines_;
  plies_ = start.plies;
  samples_.clear();
  closePositions_.clear();
  search_.reset(start.position, random_.bits());
  search_.begin(options_.simulations);
}

EvalRequest* SelfPlayGame::next() {
  if (!opening_.done()) return &opening_.request();
  // Games are played to the very end. Decided positions need no net, so they cost nothing, and
  // they teach the policy to finish a game and the value how one looks.
  while (!over_) {
    if (EvalRequest* request = search_.next()) return request;
    playMove();
  }
  return nullptr;
}

void SelfPlayGame::expand() {
  if (opening_.done()) {
    search_.expand();
  } else {
    opening_.playMove(random_);
    beginLineIfOpened();
  }
}

void SelfPlayGame::playMove() {
  const Sample& sample = samples_.emplace_back(
      Sample{.position = search_.position(), .value = search_.value(), .policy = search_.policy()});
  if (std::abs(sample.value.expected()) < kCloseValue && !search_.outlook().drawn()) {
    closePositions_.push_back({.position = sample.position, .plies = plies_});
  }
  search_.play(choose(sample.policy));
  ++plies_;
  const Result result = game_.result(search_.position());
  if (result == Result::Unfinished) {
    search_.begin(options_.simulations);
    return;
  }
  endLine(result);
  over_ = lines_ > options_.restarts || closePositions_.empty();
  if (!over_)
    beginLine(afterRandomMoves(closePositions_[random_.below(closePositions_.size())], 1));
}

Action SelfPlayGame::choose(const Policy& policy) {
  if (!samplesMoves_ || plies_ >= options_.temperaturePlies || search_.outlook().decided()) {
    return search_.bestAction();
  }
  return drawMove(policy, options_.temperature, random_);
}

void SelfPlayGame::endLine(Result result) {
  if (lines_ == 1) {
    played_.whiteWins = result == Result::WhiteWins ? 1 : 0;
    played_.draws = result == Result::Draw ? 1 : 0;
    played_.plies = plies_;
  }
  WhiteValue target = valueOf(result);
  for (std::size_t index = samples_.size(); index-- > 0;) {
    Sample& sample = samples_[index];
    target = forWhite(sample.value, sample.position.mover).towards(target, options_.valueLambda);
    sample.value = forMover(target, sample.position.mover);
  }
  for (const Sample& sample : samples_) played_.samples.add(sample);
}

}  // namespace btz
