#include "bench/bench.h"

#include <fmt/format.h>

#include "api/torch/backend.h"
#include "apps/cli/command_line.h"

namespace btz {
namespace {

struct BenchArguments {
  bool json = false;
};

void printRates(const BenchResult& result) {
  for (const auto& [stage, perSecond] : result.rates) {
    std::cout << fmt::format("{:<30}{:>12.0f} a second\n", stage, perSecond);
  }
  std::cout << fmt::format("{:<30}{}\n{:<30}{}\n{:<30}{}\n", "cores", result.cores, "kernels",
                           result.kernels, "signature", result.signature);
}

void runBench(const BenchArguments& arguments) {
  show(bench(torchBackend()), arguments.json, printRates);
}

}  // namespace

void addBench(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "bench", "Measure each stage's speed", "--json", runBench);
  command.add_flag("--json", arguments.json, "Print the results as JSON");
}

}  // namespace btz
