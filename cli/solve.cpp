#include <iostream>

#include <spdlog/spdlog.h>

#include "alphabeta/solution.h"
#include "base/input_error.h"
#include "base/text.h"
#include "base/thread_team.h"
#include "cli/commands.h"
#include "cli/nets.h"
#include "cli/output.h"
#include "cli/signals.h"
#include "cli/status_line.h"
#include "cli/torch_backend.h"
#include "core/notation.h"
#include "train/config/memory.h"

namespace btz {
namespace {

constexpr double kMegabyte = 1e6;
constexpr double kDefaultMegabytes = 1000;

struct Solution {
  Verdict verdict = Verdict::Open;
  std::vector<Action> moves;
  std::vector<Action> line;
};

std::size_t tableBytes(const SolveArguments& arguments) {
  const double available = availableMemoryBytes() / kMegabyte;
  const double asked = arguments.megabytes.value_or(std::min(kDefaultMegabytes, available / 2));
  if (asked > available) {
    throw InputError("--memory is {:.0f} MB, and this machine has {:.0f}", asked, available);
  }
  return static_cast<std::size_t>(asked * kMegabyte);
}

std::pair<Game, std::shared_ptr<const Net>> gameAndGuide(const SolveArguments& arguments) {
  if (arguments.net && *arguments.net != "none") {
    const NamedModels models({&*arguments.net, 1}, arguments.game);
    return {models.game(), models.net(*arguments.net, netOnCpu)};
  }
  const Game game = arguments.game ? Game(*arguments.game) : gameOfFen(arguments.fen.value_or(""));
  const std::optional<Model> shipped = arguments.net ? std::nullopt : shippedModel(game);
  return {game, shipped ? netOnCpu(*shipped) : nullptr};
}

Solution solve(const Game& game, Solver& solver, const Position& position, bool allMoves,
               const Solver::Limits& limits) {
  const auto [verdict, action] = solver.prove(position, limits);
  if (verdict == Verdict::Open) return {};
  Solution solution{.verdict = verdict, .line = mainLine(game, solver, position, limits)};
  if (verdict == Verdict::Loss || !action) return solution;
  solution.moves = {solution.line.empty() ? *action : solution.line[0]};
  if (!allMoves) return solution;

  const auto all = winningMoves(game, solver, position, limits);
  if (all) {
    solution.moves = *all;
    return solution;
  }
  // Some of the moves, given as all of them, would be a wrong answer.
  spdlog::warn("{} wins, but not every other move was settled.",
               moveText(game, position.mover, *action));
  return {};
}

}  // namespace

void runSolve(const SolveArguments& arguments) {
  const auto [game, guide] = gameAndGuide(arguments);
  const Position position = arguments.fen ? parseFen(game, *arguments.fen) : game.start();
  const Stopwatch watch;
  const auto solver = Solver::create(game, {.tableBytes = tableBytes(arguments),
                                            .threads = arguments.threads.value_or(availableCores()),
                                            .guide = guide});
  const Solution solution = [&, &played = game] {
    const StatusLine status([&] {
      return fmt::format("{} | {:.0f} million positions | {}", clockText(watch.seconds()),
                         static_cast<double>(solver->positions()) / 1e6, solver->progress());
    });
    const Cutoff cutoff{.at = now() + arguments.seconds, .flag = &catchInterrupts()};
    return solve(played, *solver, position, arguments.allMoves, {.cutoff = cutoff});
  }();

  std::vector<std::string> moves;
  moves.reserve(solution.moves.size());
  for (const Action action : solution.moves)
    moves.push_back(moveText(game, position.mover, action));
  std::ranges::sort(moves);
  const std::string line = lineText(game, position, solution.line);
  const bool won = solution.verdict == Verdict::Win;
  const bool known = solution.verdict != Verdict::Open;
  const char* result = won ? "win" : "loss";
  const char* verb = won ? "wins" : "loses";
  if (arguments.json) {
    printJson({{"game", game.name()},
               {"result", known ? result : "unknown"},
               {"moves", moves},
               {"line", words(line)},
               {"positions", solver->positions()},
               {"seconds", watch.seconds()}});
    return;
  }
  std::cout << fmt::format("In {}: {}, to move, {}.\n", game.name(), nameOf(position.mover),
                           known ? verb : "may win or lose; the result is unknown");
  if (!moves.empty()) {
    std::cout << (arguments.allMoves ? "All winning moves: " : "A winning move: ")
              << joined(moves, " ") << '\n';
  }
  if (!line.empty()) std::cout << "Main line: " << line << '\n';
  std::cout << fmt::format("{} positions in {:.2f} s.\n", solver->positions(), watch.seconds());
}

}  // namespace btz
