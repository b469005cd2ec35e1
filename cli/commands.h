// Each command is an options struct and a function. They know no argument parser.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "arena/player_name.h"

namespace btz {

struct TrainArguments {
  std::string config;
  std::optional<std::string> out;
  std::vector<std::string> overrides;
  bool dryRun = false;
};
void runTrain(const TrainArguments& arguments);

struct SelfPlayArguments {
  std::string run;
  std::optional<int> threads;
  std::string device = "auto";
  double patience = 600;
};
void runSelfPlay(const SelfPlayArguments& arguments);

/// What the commands that play matches share.
struct MatchArguments {
  std::optional<std::string> game;
  std::optional<int> games;
  /// For the players that have none of their own.
  Allowance allowance;
  std::optional<std::string> openings;
  int openingPlies = 4;
  std::optional<int> threads;
  std::uint64_t seed = 1;
  std::optional<std::string> pgn;
};

struct EvalArguments : MatchArguments {
  std::string player = "shipped";
  std::string against = "baseline";
  std::vector<double> sprt;
  double sprtError = 0.05;
  bool ladder = false;
  double ladderMost = 1024;
  bool exact = false;
  int positions = 500;
  std::optional<std::string> openingsOut;
  bool json = false;
};
void runEval(const EvalArguments& arguments);
void runLadder(const EvalArguments& arguments);
void runExact(const EvalArguments& arguments);

struct RateArguments : MatchArguments {
  std::vector<std::string> players;
  bool snapshots = false;
  bool json = false;
};
void runRate(const RateArguments& arguments);

struct ReportArguments : MatchArguments {
  std::vector<std::string> runs;
  std::optional<std::string> out;
};
void runReport(const ReportArguments& arguments);

struct ExportArguments {
  std::string net;
  std::string out;
  std::optional<std::uint64_t> positions;
};
void runExport(const ExportArguments& arguments);

struct AnalyseArguments {
  std::optional<std::string> file;
  std::optional<std::string> fen;
  std::optional<std::string> net;
  std::optional<std::string> game;
  std::optional<std::uint32_t> nodes;
  std::optional<int> threads;
  std::optional<std::string> out;
  bool json = false;
};
void analyseGames(const AnalyseArguments& arguments);
void analysePosition(const AnalyseArguments& arguments);

struct SolveArguments {
  std::optional<std::string> game;
  std::optional<std::string> fen;
  std::optional<std::string> net;
  std::optional<int> threads;
  std::optional<double> megabytes;
  double seconds = kForever;
  bool allMoves = false;
  bool json = false;
};
void runSolve(const SolveArguments& arguments);

struct PlayArguments {
  std::optional<std::string> net;
  std::optional<int> port;
};
void runPlay(const PlayArguments& arguments);

struct PerftArguments {
  int depth = 0;
  std::string game = "breakthrough";
  std::optional<std::string> fen;
};
void runPerft(const PerftArguments& arguments);

struct GamesArguments {
  bool json = false;
};
void runGames(const GamesArguments& arguments);

struct BenchArguments {
  bool json = false;
};
void runBench(const BenchArguments& arguments);

}  // namespace btz
