#include "api/solve.h"

#include <fmt/format.h>

#include "api/torch/backend.h"
#include "apps/cli/command_line.h"
#include "apps/cli/terminal_monitor.h"
#include "base/text.h"

namespace btz {
namespace {

struct SolveArguments : SolveOptions {
  bool json = false;
};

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

void runSolve(const SolveArguments& arguments) {
  TerminalMonitor monitor;
  show(solve(arguments, torchBackend(), monitor), arguments.json,
       [&](const Solution& solution) { printSolution(solution, arguments.allMoves); });
}

}  // namespace

void addSolve(CLI::App& app) {
  auto [command, arguments] =
      addCommand(app, "solve", "Prove who wins a position", "--game breakthrough-5x5", runSolve);
  command.add_option("--game", arguments.game, "The game (default: that of the net or the FEN)");
  command.add_option("--fen", arguments.fen, "The position (default: the start)")
      ->check(notEmpty());
  command.add_flag("--all-moves", arguments.allMoves,
                   "Find every move that keeps the win or the draw");
  command
      .add_option("--net", arguments.net,
                  "A net to order the moves, or none (default: the shipped one, if any)")
      ->check(notEmpty());
  command.add_option("--seconds", arguments.seconds, "After so long, the result is unknown")
      ->transform(within(SolveOptions::kSecondsRange));
  command.add_option("--memory", arguments.megabytes, "Megabytes for the table (default: 1000)")
      ->transform(within(SolveOptions::kMegabytesRange));
  command.add_option("--threads", arguments.threads, "Threads (default: one for each core)")
      ->transform(within(kThreadsRange));
  command.add_flag("--json", arguments.json, "Print the result as JSON");
}

}  // namespace btz
