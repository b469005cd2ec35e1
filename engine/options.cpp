#include "engine/options.h"

#include <cmath>
#include <variant>

#include "base/input_error.h"
#include "base/text.h"
#include "mcts/search.h"

namespace btz {
namespace {

/// The baseline clears its table for each game, and fills only a small one in a fast game.
constexpr std::size_t kTableShare = 128;

struct Option {
  const char* name;
  std::variant<int*, float*> member;
  double least;
  double most;

  [[nodiscard]] bool whole() const { return std::holds_alternative<int*>(member); }
};

std::vector<Option> optionsOf(EngineOptions& options) {
  SearchOptions& search = options.search;
  return {{"Threads", &options.threads, 1, 64},
          {"Hash", &options.hashMegabytes, 1, 65536},
          {"MoveOverhead", &options.overheadMilliseconds, 0, 5000},
          {"MultiPV", &options.multiPv, 1, kMaxLegalActions},
          {"Exploration", &search.exploration, 0, 100},
          {"FirstPlayReduction", &search.firstPlayReduction, -2, 2},
          {"PolicyTemperature", &search.policyTemperature, 0.1, 10},
          {"RepeatShare", &search.repeatShare, 0, 0.5}};
}

}  // namespace

std::string EngineOptions::declarations() {
  EngineOptions defaults;
  std::vector<std::string> lines;
  for (const Option& option : optionsOf(defaults)) {
    // The protocol has no type for fractions.
    lines.push_back(option.whole()
                        ? fmt::format("option name {} type spin default {} min {} max {}",
                                      option.name, *std::get<int*>(option.member), option.least,
                                      option.most)
                        : fmt::format("option name {} type string default {}", option.name,
                                      *std::get<float*>(option.member)));
  }
  return joined(lines, "\n");
}

void EngineOptions::set(const std::string& name, const std::string& value) {
  for (const Option& option : optionsOf(*this)) {
    if (lowerCase(option.name) != lowerCase(joined(words(name), ""))) continue;
    const double number =
        numberWithin(option.name, value, option.least, option.most, option.whole());
    std::visit([&]<class Number>(Number* member) { *member = static_cast<Number>(number); },
               option.member);
    return;
  }
  throw InputError("unknown option {}", inQuotes(name));
}

PlayerFactory EngineOptions::player(const Game& game, std::shared_ptr<const Net> net) const {
  const std::size_t bytes = static_cast<std::size_t>(hashMegabytes) << 20;
  if (!net) return baselinePlayer(game, bytes / kTableShare);
  return netPlayer(game, std::move(net), search, Search::capacityForBytes(game, bytes), threads);
}

}  // namespace btz
