#include "train/batch.h"

#include <algorithm>

namespace btz {

Batch::Batch(const Game& game, int size)
    : game_(game),
      planes_(static_cast<std::size_t>(size) * game.shape().inputs()),
      legality_(static_cast<std::size_t>(size) * game.shape().actions()),
      policies_(legality_.size()),
      values_(size) {}

void Batch::set(int row, const Sample& sample, bool mirrored) {
  const auto rowOf = [&](std::vector<float>& array) {
    const std::size_t width = array.size() / size();
    return std::span(array).subspan(row * width, width);
  };
  const Position position = mirrored ? game_.mirrored(sample.position) : sample.position;
  game_.denseInput(position, rowOf(planes_));

  const std::span<float> legality = rowOf(legality_);
  std::ranges::fill(legality, kIllegal);
  for (const Action action : game_.legalActions(position)) legality[action] = 0;

  const std::span<float> policy = rowOf(policies_);
  std::ranges::fill(policy, 0.0F);
  for (const auto [action, share] : sample.policy) {
    policy[mirrored ? game_.mirrored(action) : action] = share;
  }
  values_[row] = sample.value.expected();
}

}  // namespace btz
