#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "nn/torch/nets.h"
#include "train/run_layout.h"

namespace btz {

void runExport(const ExportArguments& arguments) {
  const fs::path out = arguments.out;
  if (lowerCase(out.extension().string()) != ".onnx") {
    throw InputError("--out must name a file that ends in .onnx, not {}", inQuotes(arguments.out));
  }
  const Model model = loadModel(findModel(arguments.net));
  const std::string bytes = exportOnnx(model);
  std::error_code error;
  fs::create_directories(fs::absolute(out).parent_path(), error);
  if (error) throw InputError("cannot write {}: {}", out.string(), error.message());
  writeAtomically(out, bytes);
  spdlog::info("Wrote {}: a {} net for {}", out.string(), model.architecture.family,
               model.game.name());
}

}  // namespace btz
