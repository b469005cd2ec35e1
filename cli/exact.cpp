#include <iostream>

#include <spdlog/spdlog.h>

#include "arena/exam.h"
#include "arena/player_name.h"
#include "base/input_error.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/nets.h"
#include "cli/output.h"
#include "cli/status_line.h"
#include "cli/torch_backend.h"

namespace btz {
namespace {

constexpr std::uint64_t kSolverEffort = 100'000;
constexpr std::uint64_t kExamNodes = 200;
constexpr std::uint64_t kMostNodes = 1'000'000;

}  // namespace

void runExact(const EvalArguments& arguments) {
  if (!PlayerName(arguments.player).mayBeNet()) {
    throw InputError("--exact measures a net, and {} is none", inQuotes(arguments.player));
  }
  const NamedModels models({&arguments.player, 1}, arguments.game);
  const auto net = models.net(arguments.player, netOnCpu);
  const std::uint64_t nodes = arguments.allowance.limits.nodes.value_or(kExamNodes);
  if (nodes > kMostNodes) throw InputError("--exact takes up to {} --nodes", kMostNodes);

  const Exam exam = [&] {
    ThreadTeam team(arguments.threads.value_or(availableCores()));
    const Stopwatch watch;
    const StatusLine status([&] { return "Solving positions, " + clockText(watch.seconds()); });
    return Exam(models.game(), arguments.positions, kSolverEffort, arguments.seed, team);
  }();
  if (exam.size() == 0) throw InputError("{} has no position to ask about", models.game().name());

  const std::array<std::tuple<const char*, std::string, Accuracy>, 3> rows{
      {{"by_chance", "By chance", exam.byChance()},
       {"without_search", "Without search", exam.withoutSearch(*net)},
       {"with_search", fmt::format("With {} nodes", nodes), exam.withSearch(*net, nodes)}}};
  Json json{{"game", models.game().name()},
            {"positions", exam.size()},
            {"spoilable_wins", exam.delicate()},
            {"nodes", nodes}};
  std::string table = fmt::format(
      "{} solved positions of {}; {} are wins that a move can spoil.\n\n{:<20}{:>14}{:>22}\n",
      exam.size(), models.game().name(), exam.delicate(), "", "Keeps the win",
      "Value's sign is right");
  for (const auto& [key, label, accuracy] : rows) {
    json[key] = {{"keeps_win", accuracy.keepsWin}, {"right_sign", accuracy.rightSign}};
    table += fmt::format("{:<20}{:>13.1f}%{:>21.1f}%\n", label, 100 * accuracy.keepsWin,
                         100 * accuracy.rightSign);
  }
  if (arguments.json) {
    printJson(json);
  } else {
    std::cout << table;
  }
}

}  // namespace btz
