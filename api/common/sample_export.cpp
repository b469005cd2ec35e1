#include "api/common/sample_export.h"

#include "base/io/bytes.h"

namespace btz {

std::vector<NumpyArray> sampleArrays(const Game& game, std::size_t count,
                                     const std::function<Sample(std::size_t)>& sampleAt) {
  const GameShape& shape = game.shape();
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
  const auto inputs = [&](const Sample& sample) {
    std::vector<float> planes(shape.inputs());
    game.denseInput(sample.position, planes);
    return std::vector<std::uint8_t>(planes.begin(), planes.end());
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
  return {array("board", "|u1", {shape.rawPlanes + 1, ranks, files}, board),
          array("inputs", "|u1", {shape.inputPlanes, ranks, files}, inputs),
          array("legal", "|b1", {shape.actions()}, legal),
          array("policy", "<f4", {shape.actions()}, policy), array("value", "<f4", {}, value)};
}

}  // namespace btz
