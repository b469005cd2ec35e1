// btzero-engine: the engine alone, without LibTorch or any other shared library of ours.

#include <iostream>

#include "apps/engine/command.h"
#include "base/input_error.h"
#include "base/task_thread.h"
#include "catalog/version.h"
#include "nn/resnet/without_torch.h"

namespace btz {
namespace {

int run(int argc, char** argv) {
  CLI::App app("A UGI and UCI engine for Breakthrough and its family", "btzero-engine");
  app.set_version_flag("--version", versionText("btzero-engine"));
  app.footer("Example: btzero-engine --net runs/quick");
  makeEngineCommand(app, [](const Model& model) {
    return makeNetWithoutTorch(model, "which only `btzero engine` can play");
  });
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadInput;
  }
  return 0;
}

}  // namespace
}  // namespace btz

int main(int argc, char** argv) try {
  int status = 0;
  btz::runWithEnoughStack([&] { status = btz::run(argc, argv); });
  return status;
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << '\n';
  return dynamic_cast<const btz::InputError*>(&error) != nullptr ? btz::kBadInput : btz::kFailure;
}
