// Each command is one file: its flags, a call to api/, and the printing of the result.
#pragma once

#include <CLI/CLI.hpp>

namespace btz {

/// The program's name and arguments, which a run records.
inline std::vector<std::string>& commandLine() {
  static std::vector<std::string> words;
  return words;
}

void addTrain(CLI::App& app);
void addSelfPlay(CLI::App& app);
void addExperiment(CLI::App& app);
void addEval(CLI::App& app);
void addRate(CLI::App& app);
void addReport(CLI::App& app);
void addExport(CLI::App& app);
void addEngine(CLI::App& app);
void addAnalyse(CLI::App& app);
void addSolve(CLI::App& app);
void addPlay(CLI::App& app);
void addGames(CLI::App& app);
void addPerft(CLI::App& app);
void addBench(CLI::App& app);

}  // namespace btz
