#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "apps/server/server.h"
#include "base/system/log.h"
#include "catalog/nets.h"

namespace btz {
namespace {

struct PlayArguments {
  std::optional<std::string> net;
  std::optional<int> port;
};

void runPlay(const PlayArguments& arguments) {
  Server server(NetCatalog(arguments.net.value_or(kShippedName), torchBackend().netMaker()),
                arguments.port);
  std::cout << server.address() << '\n' << std::flush;
  logInfo("Open that address in a browser. Ctrl-C stops the server.");
  server.run();
}

}  // namespace

void addPlay(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "play", "Serve a board for the browser", "--net runs/quick", runPlay);
  command
      .add_option("--net", arguments.net,
                  "One more opponent: a model file, or a run with all its snapshots")
      ->check(notEmpty());
  command
      .add_option("--port", arguments.port,
                  "On 127.0.0.1; 0 is any (default: 8064, or any if that is taken)")
      ->transform(within({0, 65535}));
}

}  // namespace btz
