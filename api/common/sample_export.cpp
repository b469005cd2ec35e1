#include "api/common/sample_export.h"

#include <numeric>

#include "base/io/bytes.h"

namespace btz {

std::vector<NumpyArray> sampleArrays(const Game& game, std::size_t count,
                                     const std::function<Sample(std::size_t)>& sampleAt) {
  const GameShape& shape = game.rules().shape();
  const Game full = game.seenWith(game.rules().extraPlanes(), game.rules().moveClasses());
  // `rowOf` gives a vector, whose items must be of `type`.
  const auto array = [&](const char* name, const char* type, Shape extents, const auto& rowOf) {
    extents.insert(extents.begin(), static_cast<std::int64_t>(count));
    return NumpyArray{name, type, extents, [sampleAt, rowOf](std::int64_t row, std::string& bytes) {
                        const auto items = rowOf(sampleAt(row));
                        bytes.append(reinterpret_cast<const char*>(items.data()),
                                     items.size() * sizeof items[0]);
                      }};
  };
  const auto board = [&](const Sample& sample) { return game.publicPlanes(sample.position); };
  const auto inputs = [full](int first, int end) {
    return [=](const Sample& sample) {
      std::vector<float> planes(full.shape().inputs());
      full.denseInput(sample.position, planes);
      return std::vector<std::uint8_t>(planes.begin() + first, planes.begin() + end);
    };
  };
  std::vector<Action> everyAction(shape.actions());
  std::iota(everyAction.begin(), everyAction.end(), 0);
  const auto classes = [full, everyAction](const Sample& sample) {
    Features features;
    full.features(sample.position, features);
    std::vector<int> rows(everyAction.size());
    full.shape().policyRows(features, everyAction, rows.data());
    for (int& row : rows) row /= full.shape().actions();
    return std::vector<std::uint8_t>(rows.begin(), rows.end());
  };
  const auto legal = [&](const Sample& sample) {
    std::vector<std::uint8_t> mask(shape.actions());
    for (const Action action : game.legalActions(sample.position)) mask[action] = 1;
    return mask;
  };
  const auto policy = [&](const Sample& sample) {
    std::vector<float> shares(shape.actions());
    for (const auto [action, share] : sample.policy) shares[action] = share;
    return shares;
  };
  const auto value = [](const Sample& sample) { return std::vector{sample.value.expected()}; };

  const auto [files, ranks] = shape.board;
  std::vector arrays{
      array("board", "|u1", {shape.rawPlanes + 1, ranks, files}, board),
      array("inputs", "|u1", {shape.inputPlanes, ranks, files}, inputs(0, shape.inputs())),
      array("legal", "|b1", {shape.actions()}, legal),
      array("policy", "<f4", {shape.actions()}, policy), array("value", "<f4", {}, value)};
  if (const int extra = full.shape().inputPlanes - shape.inputPlanes; extra > 0) {
    arrays.push_back(array("extra_inputs", "|u1", {extra, ranks, files},
                           inputs(shape.inputs(), full.shape().inputs())));
  }
  if (full.shape().moveClasses() > 1)
    arrays.push_back(array("move_class", "|u1", {shape.actions()}, classes));
  return arrays;
}

}  // namespace btz
