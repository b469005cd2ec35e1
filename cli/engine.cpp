#include <iostream>

#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/nets.h"
#include "engine/ugi_engine.h"

namespace btz {

void runEngine(const EngineArguments& arguments) {
  std::vector<LoadedNet> nets;
  if (arguments.net) nets.push_back(loadNet(*arguments.net));
  const Game game = chooseGame(nets, arguments.game);
  if (nets.empty() && !arguments.baseline)
    spdlog::info("No --net is given, so the baseline plays.");

  const auto makePlayer = [&](const EngineOptions& options) {
    const std::size_t bytes = static_cast<std::size_t>(options.hashMegabytes) << 20;
    if (nets.empty()) return baseline(game, bytes)(1);
    return searcher(game, nets[0].net, bytes, options.search, options.threads)(1);
  };
  // Or reading would flush the output from one thread while the search writes it from another.
  std::cin.tie(nullptr);
  UgiEngine(game, nets.empty() ? "btzero baseline" : "btzero", makePlayer, std::cout).run(std::cin);
}

}  // namespace btz
