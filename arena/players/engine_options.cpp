#include "arena/players/engine_options.h"

#include <cmath>
#include <variant>

#include "base/input_error.h"
#include "base/text.h"
#include "mcts/search.h"

namespace btz {
namespace {

/// The baseline's table is Hash divided by this, since a fast game fills only a small table.
constexpr std::size_t kBaselineHashDivisor = 128;

struct Option {
  const char* name;
  std::variant<int*, float*> member;
  Range range;
};

std::vector<Option> optionsOf(EngineOptions& options) {
  SearchOptions& search = options.search;
  return {
      {"Threads", &options.threads, Range::integers(1, 64)},
      {"Hash", &options.hashMegabytes, Range::integers(1, 65536)},
      {"MoveOverhead", &options.overheadMilliseconds, Range::integers(0, 5000)},
      {"MultiPV", &options.multiPv, Range::integers(1, kMaxLegalActions)},
      {"Exploration", &search.exploration, SearchOptions::kExplorationRange},
      {"FirstPlayReduction", &search.firstPlayReduction, SearchOptions::kFirstPlayReductionRange},
      {"PolicyTemperature", &search.policyTemperature, SearchOptions::kPolicyTemperatureRange},
      {"RepeatShare", &search.repeatShare, SearchOptions::kRepeatShareRange}};
}

/// The options that are true or false.
std::vector<std::pair<const char*, bool*>> checksOf(EngineOptions& options) {
  return {{"LookAhead", &options.search.lookAhead}, {"Ponder", &options.ponder}};
}

}  // namespace

std::string EngineOptions::declarations() {
  EngineOptions defaults;
  std::vector<std::string> lines;
  for (const Option& option : optionsOf(defaults)) {
    // The protocol has no type for fractions.
    lines.push_back(option.range.whole
                        ? fmt::format("option name {} type spin default {} min {} max {}",
                                      option.name, *std::get<int*>(option.member),
                                      option.range.least, option.range.most)
                        : fmt::format("option name {} type string default {}", option.name,
                                      *std::get<float*>(option.member)));
  }
  for (const auto& [name, member] : checksOf(defaults))
    lines.push_back(fmt::format("option name {} type check default {}", name, *member));
  return joined(lines, "\n");
}

void EngineOptions::set(const std::string& name, const std::string& value) {
  const std::string wanted = lowerCase(joined(words(name), ""));
  for (const auto& [check, member] : checksOf(*this)) {
    if (lowerCase(check) != wanted) continue;
    if (lowerCase(value) != "true" && lowerCase(value) != "false")
      throw InputError("{} must be true or false, not {}", check, inQuotes(value));
    *member = lowerCase(value) == "true";
    return;
  }
  for (const Option& option : optionsOf(*this)) {
    if (lowerCase(option.name) != wanted) continue;
    const double number = option.range.require(option.name, value);
    std::visit([&]<class Number>(Number* member) { *member = static_cast<Number>(number); },
               option.member);
    return;
  }
  throw InputError("unknown option {}", inQuotes(name));
}

std::size_t EngineOptions::tableBytes(bool withNet) const {
  return (static_cast<std::size_t>(hashMegabytes) << 20) / (withNet ? 1 : kBaselineHashDivisor);
}

PlayerFactory EngineOptions::player(const Game& game, std::shared_ptr<const Net> net) const {
  const std::size_t bytes = tableBytes(net != nullptr);
  if (!net) return baselinePlayer(game.withLookAhead(search.lookAhead), bytes);
  return netPlayer(game, std::move(net), search, Search::capacityForBytes(game, bytes), threads);
}

}  // namespace btz
