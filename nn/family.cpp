#include "nn/family.h"

#include <algorithm>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {

NetSize towerSize(const GameShape& shape, const Architecture& architecture) {
  const double layers = 2.0 * architecture.blocks;
  const double channels = architecture.channels;
  return {.weights = 9 * layers * channels * channels,
          .activations = (layers + 1) * channels * shape.board.squares()};
}

std::string towerSizeText(const Architecture& architecture) {
  return fmt::format("{}×{}", architecture.blocks, architecture.channels);
}

void Family::requireUsable() const {
  if (!whyUnusable.empty()) throw InputError("{}", whyUnusable);
}

Family pythonFamily() {
  return {.name = "python",
          .makeModule = nullptr,
          .sizes = {},
          .sizeText = [](const Architecture& /*size*/) { return std::string("module"); },
          .quickBatchSize = 384,
          .quickReuse = 4.2,
          .unusedKeys = "net.activation learner.mirror_tie",
          .whyUnusable =
              "this net's layers are a Python class, and a model file holds no code. Use it from "
              "Python, with that class: btzero.Net(path, model=MyModule), btzero.train(run, "
              "model=MyModule) or btzero.work(run, model=MyModule)"};
}

std::vector<std::string> namesOf(Families families) {
  std::vector<std::string> names;
  names.reserve(families.size());
  for (const Family& family : families) names.emplace_back(family.name);
  return names;
}

const Family& familyOf(Families families, const Architecture& architecture) {
  const auto found = std::ranges::find(families, architecture.family, &Family::name);
  if (found != families.end()) return *found;
  throw InputError("unknown architecture {}: this btzero has {}", inQuotes(architecture.family),
                   joined(namesOf(families), ", "));
}

}  // namespace btz
