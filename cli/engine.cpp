#include "cli/engine.h"

#include <iostream>

#include "engine/ugi_engine.h"

namespace btz {
namespace {

struct EngineArguments {
  std::optional<std::string> net;
  bool baseline = false;
  std::optional<std::string> game;
};

void runEngine(const EngineArguments& arguments, const MakeNet& makeNet) {
  std::vector<std::string> names;
  if (!arguments.baseline) names.push_back(arguments.net.value_or(kShippedName));
  const NamedModels models(names, arguments.game);
  const auto net = names.empty() ? nullptr : models.net(names[0], makeNet);
  const auto makePlayer = [&](const EngineOptions& options) {
    return options.player(models.game(), net)(1);
  };
  // Or reading would flush the output from one thread while the search writes it from another.
  std::cin.tie(nullptr);
  UgiEngine(models.game(), net ? "btzero" : "btzero baseline", makePlayer, std::cout).run(std::cin);
}

}  // namespace

CLI::Validator notEmpty() {
  return {[](const std::string& text) { return text.empty() ? "it is empty" : ""; }, ""};
}

void makeEngineCommand(CLI::App& command, const MakeNet& makeNet) {
  const auto arguments = std::make_shared<EngineArguments>();
  CLI::Option* net =
      command.add_option("--net", arguments->net, std::string(kNetHelp) + " (the default)")
          ->check(notEmpty());
  command.add_flag("--baseline", arguments->baseline, "Play by alpha-beta instead")->excludes(net);
  command.add_option("--game", arguments->game, "The game (default: the net's, or breakthrough)");
  command.callback([arguments, makeNet] { runEngine(*arguments, makeNet); });
}

}  // namespace btz
