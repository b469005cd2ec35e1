#include "api/worker.h"

#include "base/input_error.h"
#include "base/machine.h"
#include "base/system/log.h"
#include "base/text.h"
#include "storage/book.h"
#include "train/config/schema.h"

namespace btz {
namespace {

void suitToCpu(Config& config, const Family& family) {
  // A shared evaluator is one thread, and would leave all other cores waiting.
  config.inference.batching = Batching::Own;
  if (config.inference.device != Device::Cuda) return;
  // With as many games at once as a GPU needs, a shard would take hours.
  config.selfPlay.batchSize = 0;
  config.selfPlay.gamesPerThread = std::min(config.selfPlay.gamesPerThread, 2 * family.gamesAtOnce);
}

}  // namespace

WorkResult workFor(const WorkOptions& options, const Backend& backend, Monitor& monitor) {
  const RunLayout run{options.run};
  if (isOrdinaryFile(run.root)) {
    throw InputError("{} is a file; selfplay takes the directory of a run", inQuotes(options.run));
  }
  const Device device = backend.chooseDevice(options.device);
  if (!isReachable(run.trainerStatus())) {
    logInfo("Waiting up to {} for a trainer in {}.", clockText(options.timeoutSeconds),
            options.run);
  }

  const auto readSettings = [&]() -> Worker::Settings {
    Config config = ConfigSchema(backend.families).read(run.resolvedConfig());
    if (device == Device::Cpu) suitToCpu(config, familyOf(backend.families, config.net));
    config.inference.device = device;
    config.selfPlay.book = storedBook(run, config);
    return {.game = Game(config.game),
            .seed = config.seed,
            .selfPlay = config.selfPlay,
            .workers = config.workers,
            .makeNet = backend.netMaker(config.inference)};
  };
  Worker worker(run, {.threads = options.threads.value_or(availableCores()),
                      .timeoutSeconds = options.timeoutSeconds,
                      .readSettings = readSettings});
  const Stopwatch watch;
  const bool runEnded = worker.work(monitor.interrupt());
  return {.runEnded = runEnded, .sent = worker.totals(), .seconds = watch.seconds()};
}

}  // namespace btz
