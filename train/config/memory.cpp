#include "train/config/memory.h"

#include <algorithm>
#include <fstream>

#include <unistd.h>

#include "base/input_error.h"
#include "mcts/search.h"

namespace btz {
namespace {

constexpr double kBytesPerSample = 64;
constexpr double kGigabyte = 1e9;

struct Need {
  const char* keys;
  double bytes;
};

std::array<Need, 4> needsOf(const Config& config) {
  const Game game(config.game);
  const bool sparse = config.net.family == kSparseFamily;

  // A run that ends before its buffer is full needs less, but may be extended.
  const double buffer = kBytesPerSample * static_cast<double>(config.buffer.capacity);

  const double tables =
      std::min(config.gamesPerThread, std::max(config.selfPlayBatch, sparse ? 1 : 32));
  const double graphs =
      tables * config.threads *
      static_cast<double>(Search::capacityForVisits(config.selfPlay.simulations)) /
      static_cast<double>(Search::capacityForBytes(game, 1'000'000'000)) * kGigabyte;

  // Each layer's output is kept for the backward pass, and has a gradient.
  const double units =
      sparse ? config.net.hidden
             : (2.0 * config.net.blocks + 1) * config.net.channels * game.shape().board.squares();
  const double step =
      config.device == "cuda" ? 0 : 3 * sizeof(float) * units * config.learner.batch;

  // With their gradients, averages and momentum, and the copies of all that which a save makes.
  const double weights =
      sparse ? 1.0 * config.net.hidden * (game.shape().inputs() + game.shape().actions())
             : 18.0 * config.net.blocks * config.net.channels * config.net.channels;

  return {{{"buffer.capacity", buffer},
           {"the size of the net", 24 * sizeof(float) * weights},
           {"selfplay.simulations, selfplay.batch or threads", graphs},
           {"learner.batch or the size of the net", step}}};
}

}  // namespace

double availableMemoryBytes() {
  const double machine =
      static_cast<double>(::sysconf(_SC_PHYS_PAGES)) * static_cast<double>(::sysconf(_SC_PAGESIZE));
  // Without a limit the file says "max", and outside Linux there is none.
  double container = 0;
  return std::ifstream("/sys/fs/cgroup/memory.max") >> container ? std::min(machine, container)
                                                                 : machine;
}

void requireRoom(const Config& config, double availableBytes) {
  const auto needs = needsOf(config);
  double total = 0;
  for (const Need& need : needs) total += need.bytes;
  if (total <= availableBytes) return;
  throw InputError("this run would need about {:.1f} GB of memory, and there are {:.1f}; lower {}",
                   total / kGigabyte, availableBytes / kGigabyte,
                   std::ranges::max(needs, {}, &Need::bytes).keys);
}

}  // namespace btz
