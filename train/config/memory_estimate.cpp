#include "train/config/memory_estimate.h"

#include <algorithm>

#include "base/input_error.h"
#include "mcts/search.h"

namespace btz {
namespace {

constexpr double kBytesPerSample = 64;
constexpr double kGigabyte = 1e9;

struct Need {
  std::string keys;
  double bytes;
};

std::array<Need, 3> needsOf(const Config& config, const Family& family) {
  const Game game = config.gameOfNet();
  const NetSize size = family.size(game.shape(), config.net);

  // A run that ends before its buffer is full needs less, but may be extended.
  const double buffer = kBytesPerSample * static_cast<double>(config.buffer.capacity);

  const double gamesAtOnce = std::min(config.selfPlay.gamesPerThread,
                                      std::max(config.selfPlay.batchSize, family.gamesAtOnce));
  const double graphs =
      gamesAtOnce * config.threads *
      static_cast<double>(Search::capacityForVisits(config.selfPlay.simulations)) /
      static_cast<double>(Search::capacityForBytes(game, 1'000'000'000)) * kGigabyte;

  // Each layer's output is kept for the backward pass, and has a gradient.
  const bool onGpu = config.inference.device == Device::Cuda;
  const LearnerSpec spec = config.learnerSpec(family);
  const double samplesAtOnce = 1.0 * sliceSize(spec) * std::min(config.threads, replicaCount(spec));
  const double step = onGpu ? 0 : 3 * sizeof(float) * size.activations * samplesAtOnce;

  // With their gradients, averages and momentum, and the copies of all that which a save makes.
  const double weights = (23.0 + replicaCount(spec)) * sizeof(float) * size.weights;

  std::string netKeys;
  for (const LayerSize& each : family.sizes) netKeys += each.key() + ", ";

  return {{{"buffer.capacity", buffer},
           {netKeys + "learner.batch or learner.replicas", weights + step},
           {"selfplay.simulations, selfplay.batch or threads", graphs}}};
}

}  // namespace

void requireRoom(const Config& config, const Family& family, double availableBytes) {
  const auto needs = needsOf(config, family);
  double total = 0;
  for (const Need& need : needs) total += need.bytes;
  if (total <= availableBytes) return;
  throw InputError("this run would need about {:.1f} GB of memory, and there are {:.1f}; lower {}",
                   total / kGigabyte, availableBytes / kGigabyte,
                   std::ranges::max(needs, {}, &Need::bytes).keys);
}

}  // namespace btz
