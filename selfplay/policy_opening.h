#pragma once

#include "core/evaluator.h"
#include "core/game.h"

namespace btz {

/// Moves of an opening that are drawn from the net's policy, without a search. Unlike moves that
/// are drawn evenly, many of them can be played without giving the game away.
class PolicyOpening {
 public:
  PolicyOpening(Game game, int slot) : game_(std::move(game)) {
    request_.slot = slot;
    request_.inverseTemperature = 1 / kTemperature;
  }

  /// Goes on from a position after `plies` to `end` plies, but stops short of a decided position.
  void begin(const Position& position, int plies, int end) {
    request_.position = position;
    plies_ = plies;
    end_ = game_.survey(position, request_.actions).decided() ? plies : end;
  }

  [[nodiscard]] bool done() const { return plies_ == end_; }
  [[nodiscard]] EvalRequest& request() { return request_; }

  /// Once the request is answered.
  void playMove(Random& random) {
    std::size_t drawn = 0;
    for (float left = random.uniform() - request_.priors[0];
         left > 0 && drawn + 1 < request_.actions.size();) {
      left -= request_.priors[++drawn];
    }
    const Position next = game_.after(request_.position, request_.actions[drawn]);
    if (game_.survey(next, request_.actions).decided()) {
      end_ = plies_;
    } else {
      request_.position = next;
      ++plies_;
    }
  }

  [[nodiscard]] const Position& position() const { return request_.position; }
  [[nodiscard]] int plies() const { return plies_; }

 private:
  static constexpr float kTemperature = 1.8F;

  Game game_;
  EvalRequest request_;
  int plies_ = 0;
  int end_ = 0;
};

}  // namespace btz
