#pragma once

#include <functional>
#include <memory>

#include "arena/statistics.h"
#include "core/evaluator.h"
#include "core/game.h"

namespace btz {

/// A net with even priors, whose value is this function.
std::shared_ptr<const Net> valueNet(std::function<float(const Position&)> value);

std::shared_ptr<const Net> ignorantNet();

/// Values the pawns that a side is ahead, by `perPawn` each: below zero, it gives pawns away.
std::shared_ptr<const Net> materialNet(float perPawn);

/// Adds one simulated pair, on an opening that is worth up to `bias` Elo to one colour.
void addRandomPair(Score& score, double elo, double bias, Random& random);

/// True if `side` can force a win within `plies`, by trying every legal move.
bool forcesWin(const Game& game, const Position& position, Side side, int plies);

}  // namespace btz
