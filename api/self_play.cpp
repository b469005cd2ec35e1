#include "api/self_play.h"

#include "base/input_error.h"
#include "base/machine.h"
#include "base/thread_pool.h"
#include "selfplay/self_play.h"
#include "storage/book.h"
#include "train/config/derived.h"
#include "train/config/memory_estimate.h"
#include "train/config/schema.h"

namespace btz {

SampleBlock playGames(const Model& model, std::uint64_t games, std::vector<std::string> overrides,
                      double bytesPerSample, const Backend& backend, Monitor& monitor) {
  const Game& game = model.game;
  overrides.insert(overrides.begin(),
                   {"game=" + game.name(), "buffer.capacity=1", "selfplay.simulations=64",
                    "net.family=" + model.architecture.family});
  Config config =
      ConfigSchema(backend.families, backend.chooseDevice).parse("", "the settings", overrides);
  if (Game(config.game).name() != game.name()) {
    throw InputError("the net plays {}, not {}", game.name(), config.game);
  }
  config.selfPlay.book = readBook(config);
  // A thread plays no more games at once than a generation gives it, so all games form one.
  config.selfPlay.gamesPerThread = static_cast<int>((games - 1) / config.threads + 1);
  requireRoom(config, familyOf(backend.families, model.architecture), availableMemoryBytes());
  const double bytes =
      static_cast<double>(games) * derived::positionsInGame(config) * bytesPerSample;
  if (bytes > availableMemoryBytes()) {
    throw InputError("the samples of {} games would need about {:.1f} GB, and there are {:.1f}",
                     games, bytes / 1e9, availableMemoryBytes() / 1e9);
  }

  const std::shared_ptr<const Net> net = backend.netMaker(config.inference)(model);
  std::vector<SelfPlayer> players = makeSelfPlayers(game, config.selfPlay, *net, config.threads);
  GameQueue queue(config.seed, 0, games);
  const ShownStatus shown(monitor, [&] { return Status{.shareDone = queue.progress()}; });
  const Deadline deadline{.flag = &monitor.interrupt()};
  ThreadPool(config.threads).run([&](int thread) { players[thread].play(*net, queue, deadline); });
  return queue.finished(game).samples;
}

}  // namespace btz
