#pragma once

#include <functional>
#include <memory>

#include "api/common/monitor.h"
#include "arena/statistics.h"
#include "core/evaluator.h"
#include "core/game.h"
#include "train/backend.h"

namespace btz {

/// Without LibTorch: it plays `sparse` nets, and its learner learns nothing but calls `onStep`.
Backend fakeBackend(const std::function<void(std::uint64_t)>& onStep = {});

/// Keeps each status as it was when its work ended.
struct TestMonitor final : Monitor {
  const std::atomic<bool>& interrupt() override { return raised; }
  void show(const std::function<Status()>& status) override { current = status; }
  void hide() override { lastStatuses.push_back(std::exchange(current, nullptr)()); }

  std::atomic<bool> raised = false;
  std::function<Status()> current;
  std::vector<Status> lastStatuses;
};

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
