// Each command is an options struct and a function. Only main.cpp knows the argument parser.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace btz {

struct TrainArguments {
  std::string config;
  std::optional<std::string> out;
  std::vector<std::string> overrides;
  bool dryRun = false;
};
void runTrain(const TrainArguments& arguments);

struct EvalArguments {
  std::string player;
  std::string against = "baseline";
  std::optional<std::string> game;
  int games = 200;
  std::optional<double> movetime;
  std::optional<std::uint64_t> nodes;
  std::optional<int> threads;
  std::uint64_t seed = 1;
  bool json = false;
};
void runEval(const EvalArguments& arguments);

struct ExportArguments {
  std::string net;
  std::string out;
};
void runExport(const ExportArguments& arguments);

struct EngineArguments {
  std::optional<std::string> net;
  bool baseline = false;
  std::optional<std::string> game;
};
void runEngine(const EngineArguments& arguments);

struct PerftArguments {
  int depth = 0;
  std::string game = "breakthrough";
  std::optional<std::string> fen;
};
void runPerft(const PerftArguments& arguments);

struct BenchArguments {
  bool json = false;
};
void runBench(const BenchArguments& arguments);

}  // namespace btz
