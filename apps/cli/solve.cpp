#include "api/solve.h"

#include "apps/cli/command_line.h"

namespace btz {
namespace {

void printSolution(const Solution& solution, bool allMoves) {
  constexpr std::array kVerbs{"loses", "may win or lose; the result is unknown", "wins", "draws"};
  std::cout << fmt::format("In {}: {}, to move, {}.\n", solution.game, nameOf(solution.mover),
                           kVerbs[static_cast<int>(solution.verdict) + 1]);
  if (!solution.moves.empty()) {
    std::cout << fmt::format("{} {} move{}: {}\n", allMoves ? "All" : "A",
                             solution.verdict == Verdict::Win ? "winning" : "drawing",
                             allMoves ? "s" : "", joined(solution.moves, " "));
  }
  if (!solution.line.empty()) std::cout << "Main line: " << joined(solution.line, " ") << '\n';
  if (!solution.line.empty() && solution.quickest)
    std::cout << "That is the quickest win against the longest defence.\n";
  std::cout << fmt::format("{} positions in {:.2f} s.\n", solution.positions, solution.seconds);
}

void runSolve(const SolveOptions& arguments, Context& context) {
  context.show(solve(arguments, context.backend, context.monitor),
               [&](const Solution& solution) { printSolution(solution, arguments.allMoves); });
}

}  // namespace

void addSolve(CLI::App& app) {
  Command command(app, "solve", "Prove who wins a position", "--game breakthrough-5x5");
  SolveOptions& arguments = command.runs(runSolve);
  command.option("--game", arguments.game, "The game (default: that of the net or the FEN)");
  command.text("--fen", arguments.fen, "The position (default: the start)");
  command.flag("--all-moves", arguments.allMoves, "Find every move that keeps the win or the draw");
  command.text("--net", arguments.net,
               "A net to order the moves, or none (default: the shipped one, if any)");
  command
      .number("--seconds", arguments.seconds, SolveOptions::kSecondsRange,
              "After so long, the result is unknown")
      ->default_str("");
  command.number("--memory", arguments.megabytes, SolveOptions::kMegabytesRange,
                 "Megabytes for the table (default: 1000)");
  command.threads(arguments.threads, "Threads");
  command.jsonFlag("the result");
}

}  // namespace btz
