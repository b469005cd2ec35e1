#include "apps/engine/run_engine.h"

#include <iostream>

#include "apps/engine/ugi_engine.h"
#include "catalog/nets.h"

namespace btz {

void runEngine(const EngineArguments& arguments, const MakeNet& makeNet) {
  std::vector<std::string> names;
  if (!arguments.baseline) names.push_back(arguments.net.value_or(kShippedName));
  const NamedModels models(names, arguments.game);
  const auto net = names.empty() ? nullptr : models.net(names[0], makeNet);
  const auto makePlayer = [&](const EngineOptions& options) {
    return options.player(models.game(), net)(1);
  };
  // Otherwise reading would flush the output from one thread while the search writes it from
  // another.
  std::cin.tie(nullptr);
  UgiEngine(models.game(), net ? "btzero" : "btzero baseline", makePlayer, std::cout).run(std::cin);
}

}  // namespace btz
