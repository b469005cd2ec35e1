#include "cli/analysis_nets.h"

#include <spdlog/spdlog.h>

#include "cli/nets.h"
#include "cli/torch_backend.h"

namespace btz {

AnalysisNets::AnalysisNets(const AnalyseArguments& arguments)
    : netGiven_(arguments.net.has_value()) {
  if (arguments.game) namedGame_ = Game(*arguments.game);
  if (!arguments.net) return;
  const NamedModels models({&*arguments.net, 1}, arguments.game);
  namedGame_ = models.game();
  nets_[models.game().name()] = models.net(*arguments.net, netOnCpu);
}

std::shared_ptr<const Net> AnalysisNets::forGame(const Game& game) {
  std::shared_ptr<const Net>& net = nets_[game.name()];
  if (net) return net;
  if (const auto shipped = shippedModel(game)) {
    if (netGiven_)
      spdlog::warn("--net does not play {}, so the shipped net goes over that.", game.name());
    net = netOnCpu(*shipped);
  } else {
    spdlog::warn(
        "There is no net for {0}, so chances come from random games, and only proofs are sure. "
        "To train one: btzero train quick --set game={0}",
        game.name());
    net = rolloutNet(game);
  }
  return net;
}

}  // namespace btz
