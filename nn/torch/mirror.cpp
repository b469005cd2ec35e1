#include "nn/torch/mirror.h"

#include <ATen/ops/arange.h>
#include <ATen/ops/empty.h>

namespace btz {
namespace {

constexpr int kPositionsChecked = 1000;

at::Tensor inputsOf(const Game& game, const Position& position) {
  at::Tensor inputs = at::empty({game.shape().inputs()});
  game.denseInput(position, std::span(inputs.data_ptr<float>(), inputs.numel()));
  return inputs;
}

/// A game may have a plane for the left and one for the right, or lie askew in its grid.
bool planesFollow(const Game& game, const at::Tensor& images) {
  Random random(0);
  Position position = game.start();
  for (int checked = 0; checked < kPositionsChecked; ++checked) {
    const at::Tensor expected = inputsOf(game, position).index_select(0, images);
    if (!inputsOf(game, game.mirrored(position)).equal(expected)) return false;
    const ActionList legal = game.legalActions(position);
    position = game.after(position, legal[random.below(legal.size())]);
    if (game.isOver(position)) position = game.start();
  }
  return true;
}

}  // namespace

std::optional<Mirror> mirrorOf(const Game& game, at::Device device) {
  if (!game.spec().mirror) return std::nullopt;
  const GameShape& shape = game.shape();
  const at::Tensor inputs =
      at::arange(shape.inputs()).view({-1, shape.board.width}).flip(1).flatten();
  if (!planesFollow(game, inputs)) return std::nullopt;

  const at::Tensor actions = at::arange(shape.actions());
  for (std::int64_t& action : std::span(actions.data_ptr<std::int64_t>(), actions.numel())) {
    action = game.mirrored(static_cast<Action>(action));
  }
  return Mirror{.inputs = inputs.to(device), .actions = actions.to(device)};
}

}  // namespace btz
