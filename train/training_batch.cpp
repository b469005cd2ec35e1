#include "train/training_batch.h"

#include <utility>

namespace btz {

TrainingBatch::TrainingBatch(const Game& game)
    : game_(game), shareOfAction_(game.shape().actions()) {
  for (int action = 0; game.spec().mirror && action < game.shape().actions(); ++action) {
    mirrorImages_.push_back(game.mirrored(static_cast<Action>(action)));
  }
}

void TrainingBatch::clear() {
  inputs.clear();
  moves.clear();
  policyRows.clear();
  shares.clear();
  values.clear();
}

void TrainingBatch::add(const Sample& sample, bool mirrored) {
  mirrored = mirrored && game_.spec().mirror;
  const Position position = mirrored ? game_.mirrored(sample.position) : sample.position;

  Features words;
  game_.features(position, words);
  FixedList<std::int32_t, 8 * sizeof(Features)> on;
  for (int word = 0; word < game_.shape().featureWords(); ++word) {
    const int first = game_.shape().inputIndex(word, 0);
    forEachSquare(words[word], [&](int bitInWord) { on.push(first + bitInWord); });
  }
  inputs.indices.insert(inputs.indices.end(), on.begin(), on.end());
  inputs.endList();

  const ActionList legal = game_.legalActions(position);
  moves.indices.insert(moves.indices.end(), legal.begin(), legal.end());
  moves.endList();
  policyRows.resize(moves.indices.size());
  game_.shape().policyRows(words, legal, policyRows.data() + policyRows.size() - legal.size());

  for (const auto [action, share] : sample.policy) {
    shareOfAction_[mirrored ? mirrorImages_[action] : action] = share;
  }
  for (const Action action : legal) shares.push_back(std::exchange(shareOfAction_[action], 0));

  values.push_back(sample.value.expected());
}

}  // namespace btz
