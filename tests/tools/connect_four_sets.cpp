// Counts a net's mistakes in Pascal Pons's Connect Four test sets: moves that change the result
// under perfect play. Each line of a set has the files played, then a score for the side to move.
// The solver judges the moves, and must first agree with the sign of that score.
#include <iostream>

#include "arena/players/players.h"
#include "base/io/files.h"
#include "base/machine.h"
#include "core/notation.h"
#include "mcts/search.h"
#include "nn/sparse/weights.h"
#include "solver/solver.h"

namespace btz {
namespace {

constexpr std::array kLimits{Limits{.seconds = 0.01}, Limits{.nodes = 600}};

struct SetPosition {
  Line line;
  int sign;
  std::array<Action, kLimits.size()> answers;
};

std::vector<SetPosition> readSet(const Game& game, const std::string& path) {
  std::vector<SetPosition> set;
  const std::vector<std::string> fields = words(readFile(path, 1 << 20));
  for (std::size_t index = 0; index + 1 < fields.size(); index += 2) {
    Line line(game.start());
    for (const char& file : fields[index]) {
      line.play(game, parseMove(game, line.position(), {&file, 1}));
    }
    set.push_back({line, std::clamp(std::stoi(fields[index + 1]), -1, 1), {}});
  }
  return set;
}

void answer(Player& player, std::vector<SetPosition>& set) {
  for (SetPosition& asked : set) {
    for (std::size_t index = 0; index < kLimits.size(); ++index) {
      MoveRequest request{.slot = 0, .line = &asked.line};
      player.newGame(0, 0);
      player.think({&request, 1}, kLimits[index], {});
      asked.answers[index] = request.result.action;
    }
  }
}

std::string judge(const Game& game, Solver& solver, const std::vector<SetPosition>& set) {
  const Stopwatch watch;
  std::array<int, kLimits.size()> mistakes{};
  for (const auto& [line, sign, answers] : set) {
    const Position& position = line.position();
    if (signOf(solver.prove(position, {}).verdict) != sign) {
      throw std::runtime_error("the solver disagrees with the set in " + toFen(game, position));
    }
    for (std::size_t index = 0; sign >= 0 && index < answers.size(); ++index) {
      const Verdict reply = solver.prove(game.after(position, answers[index]), {}).verdict;
      mistakes[index] += -signOf(reply) != sign ? 1 : 0;
    }
  }
  return fmt::format("{} positions, solved in {:.0f} s; mistakes at 10 ms {}, at 600 nodes {}",
                     set.size(), watch.seconds(), mistakes[0], mistakes[1]);
}

void run(const std::string& modelPath, const std::vector<std::string>& sets) {
  const Model model = loadModel(modelPath);
  const Game& game = model.game;
  const auto net = quantisedNet(model);
  const auto player = netPlayer(game, net, {}, Search::capacityForBytes(game, 64 << 20))(1);
  const auto solver =
      Solver::create(game, {.tableBytes = 1 << 30, .threads = availableCores(), .guide = net});
  for (const std::string& path : sets) {
    std::vector<SetPosition> set = readSet(game, path);
    answer(*player, set);
    std::cout << path << ": " << judge(game, *solver, set) << '\n' << std::flush;
  }
}

}  // namespace
}  // namespace btz

int main(int argc, char** argv) try {
  if (argc < 3) throw std::invalid_argument("usage: connect-four-sets MODEL SET...");
  btz::run(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
