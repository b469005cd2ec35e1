#include "apps/cli/command_line.h"
#include "apps/server/server.h"
#include "catalog/nets.h"

namespace btz {
namespace {

struct PlayArguments {
  std::optional<std::string> net;
  std::optional<int> port;
};

void runPlay(const PlayArguments& arguments, Context& context) {
  Server server(NetCatalog(arguments.net.value_or(kShippedName), context.backend.netMaker()),
                arguments.port);
  std::cout << server.address() << '\n' << std::flush;
  logInfo("Open that address in a browser. Ctrl-C stops the server.");
  server.run();
}

}  // namespace

void addPlay(CLI::App& app) {
  Command command(app, "play", "Serve a board for the browser", "--net runs/quick");
  PlayArguments& arguments = command.runs(runPlay);
  command.text("--net", arguments.net,
               "One more opponent: a model file, or a run with all its snapshots");
  command.number("--port", arguments.port, {0, 65535},
                 "On 127.0.0.1; 0 is any (default: 8064, or any if that is taken)");
}

}  // namespace btz
