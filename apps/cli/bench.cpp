#include "bench/bench.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

struct BenchArguments {};

void printRates(const BenchResult& result) {
  for (const auto& [stage, perSecond] : result.rates) {
    std::cout << fmt::format("{:<30}{:>12.0f} a second\n", stage, perSecond);
  }
  std::cout << fmt::format("{:<30}{}\n{:<30}{}\n{:<30}{}\n", "cores", result.cores, "kernels",
                           result.kernels, "signature", result.signature);
}

void runBench(const BenchArguments& /*arguments*/, Context& context) {
  context.show(bench(context.backend), printRates);
}

}  // namespace

void addBench(CLI::App& app) {
  Command command(app, "bench", "Measure each stage's speed", "--json");
  command.runs(runBench);
  command.jsonFlag("the results");
}

}  // namespace btz
