#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/evaluator.h"
#include "nn/device.h"
#include "nn/model.h"

namespace btz {

class PolicyValueModule;

/// Makes a model ready to play. Throws InputError if it cannot.
using MakeNet = std::function<std::shared_ptr<const Net>(const Model&)>;

/// For estimating a run's memory.
struct NetSize {
  double weights;
  /// The outputs of all layers, for one sample.
  double activations;
};

// The defaults of `Family`, for a residual tower of the architecture's blocks and channels.
inline constexpr double kTowerInferenceCost = 50;
NetSize towerSize(const GameShape& shape, const Architecture& architecture);
std::string towerSizeText(const Architecture& architecture);

/// All that the rest of the program knows of a family of nets. Only the name and the module are
/// needed; the defaults suit a deep net that LibTorch plays.
struct Family {
  using MakeModule =
      std::function<std::shared_ptr<PolicyValueModule>(const GameShape&, const Architecture&)>;
  using MakeEvaluator = std::unique_ptr<Evaluator> (*)(const Model&);

  std::string_view name;
  MakeModule makeModule;
  /// The sizes that its layers depend on.
  std::span<const LayerSize> sizes = kLayerSizes;

  /// The family's own inference. It gives null where LibTorch's is the better one.
  std::function<std::shared_ptr<const Net>(const Model&, const InferenceOptions&)> makeNet;
  /// If that inference is quantised: the same net in floats, to measure the rounding against.
  MakeEvaluator makeFloatEvaluator = nullptr;

  /// Whether `device: auto` takes a GPU.
  bool suitsGpu = true;
  /// The rough time to evaluate a position, in units of the `sparse` family's.
  double inferenceCost = kTowerInferenceCost;
  /// The games that a self-play thread has in memory at once, unless a config asks for more.
  int gamesAtOnce = 32;
  NetSize (*size)(const GameShape&, const Architecture&) = towerSize;
  /// The sizes that concern it, in short: "2×32".
  std::string (*sizeText)(const Architecture&) = towerSizeText;

  /// `learner.batch` in a run of one minute on two cores.
  int quickBatchSize = 768;
  /// In such a run, the reuse at which learning takes half of the time.
  double quickReuse = 6;
  /// In such a run, roughly the positions of a generation. A slow net would get too few long ones.
  int quickGenerationPositions = 12'288;
  /// The fewest samples of a step that repay a replica's own costs.
  int samplesPerReplica = 64;

  /// The config keys that it makes no use of, besides sizes, with spaces between.
  std::string_view unusedKeys;

  /// If its layers are a user's code: a text that changes whenever that code does.
  std::string codeDigest;
  /// Adds to a learner's model what only that code can tell, such as `Model::module`.
  std::function<void(Model&)> completeModel;

  /// If not empty, why this program can neither train nor play it.
  std::string_view whyUnusable;

  /// Throws InputError with `whyUnusable`, if there is such a reason.
  void requireUsable() const;
};

/// Nets whose layers are a user's Python class. Without that class, they can only be refused.
Family pythonFamily();

using Families = std::span<const Family>;

std::vector<std::string> namesOf(Families families);

/// Throws InputError if there is no such family.
const Family& familyOf(Families families, const Architecture& architecture);

}  // namespace btz
