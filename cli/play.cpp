#include <iostream>

#include <spdlog/spdlog.h>

#include "cli/commands.h"
#include "cli/nets.h"
#include "cli/torch_backend.h"
#include "io/run_layout.h"
#include "web/server.h"

namespace btz {
namespace {

std::vector<NetChoice> shippedChoices() {
  std::vector<NetChoice> choices;
  for (const std::string& game : shippedGames()) {
    choices.push_back({kShippedName, "The shipped net", game});
  }
  return choices;
}

/// Read anew each time, since the run may be training.
std::vector<NetChoice> choicesIn(const std::string& name, const std::string& game) {
  const bool isRun = fs::is_directory(name);
  const std::string label = fs::weakly_canonical(name).filename().string();
  std::vector<NetChoice> choices{{"own", isRun ? label + ", best net" : label, game}};
  if (!isRun) return choices;
  const std::vector<std::uint64_t> generations = generationsIn(RunLayout{name}.snapshots());
  for (auto index = generations.size(); index-- > 0;) {
    choices.push_back({fmt::format("@{}", generations[index]),
                       fmt::format("{}, generation {}", label, generations[index]), game});
  }
  return choices;
}

}  // namespace

void runPlay(const PlayArguments& arguments) {
  const std::string own = arguments.net.value_or(kShippedName);
  const NamedModels atStart({&own, 1}, {});
  // So that a net that cannot be played is refused now, not on the page.
  std::ignore = atStart.net(own, netOnCpu);

  const NetShelf shelf{.list =
                           [&] {
                             std::vector<NetChoice> choices;
                             if (own != kShippedName)
                               choices = choicesIn(own, atStart.game().name());
                             std::ranges::copy(shippedChoices(), std::back_inserter(choices));
                             return choices;
                           },
                       .load =
                           [&](const NetChoice& choice) {
                             std::string name = kShippedName;
                             if (choice.id != kShippedName)
                               name = choice.id == "own" ? own : own + choice.id;
                             return NamedModels({&name, 1}, choice.game).net(name, netOnCpu);
                           }};
  serve(shelf, arguments.port, [](const std::string& address) {
    std::cout << address << '\n' << std::flush;
    spdlog::info("Open that address in a browser. Ctrl-C stops the server.");
  });
}

}  // namespace btz
