#include "api/export.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

void runExport(const ExportOptions& options, Context& context) {
  const std::string content = exportFile(options, context.backend);
  logInfo("Wrote {}: {}", options.out, content);
}

}  // namespace

void addExport(CLI::App& app) {
  Command command(app, "export",
                  "Write a net, or the positions of a run or of games, for other programs",
                  "runs/quick --out quick.onnx");
  ExportOptions& arguments = command.runs(runExport);
  command
      .option("NET", arguments.net, std::string(kNetHelp) + "; for .npz, a run or a file of games")
      ->required();
  command
      .option("--out", arguments.out,
              "FILE.onnx, FILE.safetensors or FILE.h; or FILE.npz, for positions")
      ->required()
      ->check(endsIn({".onnx", ".safetensors", ".h", ".hpp", ".npz"}));
  command.option("--game", arguments.game,
                 "For `shipped`, and for games whose headers name none (default: breakthrough)");
  command.number("--positions", arguments.positions, {1, 1e12},
                 "For .npz: only the newest so many");
  command.number("--max-chars", arguments.mostCharacters, {1, 1e9},
                 "For .h: round the weights to fit so many");
}

}  // namespace btz
