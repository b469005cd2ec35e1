#include "api/export.h"

#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "base/system/log.h"

namespace btz {
namespace {

void runExport(const ExportOptions& options) {
  const std::string content = exportFile(options, torchBackend());
  logInfo("Wrote {}: {}", options.out, content);
}

}  // namespace

void addExport(CLI::App& app) {
  auto [command, arguments] = addCommand(
      app, "export", "Write a net, or the positions of a run or of games, for other programs",
      "runs/quick --out quick.onnx", runExport);
  command
      .add_option("NET", arguments.net,
                  std::string(kNetHelp) + "; for .npz, a run or a file of games")
      ->required();
  command
      .add_option("--out", arguments.out,
                  "FILE.onnx, FILE.safetensors or FILE.h; or FILE.npz, for positions")
      ->required()
      ->check(endsIn({".onnx", ".safetensors", ".h", ".hpp", ".npz"}));
  command.add_option(
      "--game", arguments.game,
      "For `shipped`, and for games whose headers name none (default: breakthrough)");
  command.add_option("--positions", arguments.positions, "For .npz: only the newest so many")
      ->transform(within({1, 1e12}));
  command
      .add_option("--max-chars", arguments.mostCharacters,
                  "For .h: round the weights to fit so many")
      ->transform(within({1, 1e9}));
}

}  // namespace btz
