#include <iostream>

#include <spdlog/spdlog.h>

#include "base/input_error.h"
#include "base/thread_team.h"
#include "cli/analysis_nets.h"
#include "cli/reviewed_game.h"
#include "cli/status_line.h"

namespace btz {
namespace {

constexpr std::uint32_t kNodesInGame = 10'000;
constexpr std::uintmax_t kMaxRecordBytes = 256 << 20;

std::vector<Review> reviewAll(const std::vector<ReadGame>& games, AnalysisNets& nets,
                              const AnalyseArguments& arguments) {
  std::vector<std::shared_ptr<const Net>> netOf;
  netOf.reserve(games.size());
  for (const ReadGame& read : games) netOf.push_back(nets.forGame(read.game));

  std::vector<Review> reviews(games.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<int> done = 0;
  const Stopwatch watch;
  const StatusLine status(
      [&] { return progressBar(1.0 * done / static_cast<double>(games.size()), watch.seconds()); });
  ThreadTeam(arguments.threads.value_or(availableCores())).run([&](int /*thread*/) {
    std::optional<Analyst> analyst;
    const Net* inUse = nullptr;
    for (std::size_t index = next++; index < games.size(); index = next++, ++done) {
      if (std::exchange(inUse, netOf[index].get()) != netOf[index].get() || !analyst) {
        analyst.emplace(games[index].game, netOf[index], arguments.nodes.value_or(kNodesInGame));
      }
      reviews[index] = analyst->review(games[index].record.line);
    }
  });
  return reviews;
}

}  // namespace

void analyseGames(const AnalyseArguments& arguments) {
  AnalysisNets nets(arguments);
  const std::string file = arguments.file.value_or("");
  const std::vector<ReadGame> games =
      readGames(readFile(file == "-" ? "/dev/stdin" : file, kMaxRecordBytes), nets.namedGame());
  if (games.empty()) throw InputError("{} holds no games", file);
  if (std::error_code absent;
      arguments.out && fs::equivalent(preparedOutput(*arguments.out), file, absent)) {
    throw InputError("--out is the file that is read, and its variations would be lost");
  }
  int faulty = 0;
  for (std::size_t number = 1; number <= games.size(); ++number) {
    if (games[number - 1].fault.empty()) continue;
    spdlog::warn("{}: game {}, {}", file, number, games[number - 1].fault);
    ++faulty;
  }

  const std::vector<Review> reviews = reviewAll(games, nets, arguments);
  // A game at a time, since a large file's whole JSON would not fit in memory.
  if (arguments.json) std::cout << R"({"games":[)";
  for (std::size_t index = 0; index < games.size(); ++index) {
    if (arguments.json && index > 0) std::cout << ',';
    std::cout << (arguments.json ? jsonText(reviewJson(games[index], reviews[index]))
                                 : reviewText(games[index], reviews[index], index + 1));
  }
  if (arguments.json) std::cout << "]}\n";
  if (arguments.out) {
    writeAtomically(*arguments.out, [&](File& out) {
      for (std::size_t index = 0; index < games.size(); ++index)
        out.write(reviewPgn(games[index], reviews[index]));
    });
  }
  if (faulty > 0)
    throw InputError("{} of {} games in {} could not be read to the end", faulty, games.size(),
                     file);
}

}  // namespace btz
