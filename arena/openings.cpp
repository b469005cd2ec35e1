#include "arena/openings.h"

namespace btz {
namespace {

constexpr int kMostExtraPlies = 8;
constexpr int kTriesBeforeLonger = 100;
constexpr int kTriesBeforeGivingUp = 2000;

}  // namespace

RandomOpenings::RandomOpenings(const Game& game, std::optional<int> plies, Random random)
    : game_(game),
      random_(random),
      plies_(plies.value_or(kUsualPlies)),
      mostPlies_(plies.value_or(kUsualPlies + kMostExtraPlies)),
      found_(game) {
  for (int reached = findOne(); found_.empty(); reached = findOne()) plies_ = mostPlies_ = reached;
}

Line RandomOpenings::operator()() {
  // Past `found_.size()`, it has given up already.
  while (given_ == found_.size()) {
    findOne();
    if (given_ < found_.size() || plies_ == mostPlies_) break;
    ++plies_;
  }
  return found_[given_++ % found_.size()];
}

Line RandomOpenings::randomLine() {
  Line line(game_.start());
  ActionList actions;
  for (int ply = 0; ply < plies_ && !game_.survey(line.position(), actions).decided(); ++ply) {
    line.play(game_, game_.randomOpeningMove(line.position(), actions, random_));
  }
  return line;
}

int RandomOpenings::findOne() {
  int reached = 0;
  for (int tries = plies_ < mostPlies_ ? kTriesBeforeLonger : kTriesBeforeGivingUp; tries > 0;
       --tries) {
    const Line line = randomLine();
    // The start must do even if it is decided, as nothing is shorter.
    if (plies_ > 0 && game_.outlook(line.position()).decided()) {
      reached = std::max(reached, static_cast<int>(line.actions().size()) - 1);
    } else if (seen_.insert(game_.hash(line.position())).second) {
      found_.add(line);
      return plies_;
    }
  }
  return reached;
}

}  // namespace btz
