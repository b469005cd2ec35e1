#include "core/registry.h"

#include <mutex>
#include <set>

#include "base/text.h"
#include "core/conformance.h"
#include "core/notation.h"
#include "core/rules/registration.h"

namespace btz {
namespace {

using Entry = Registration::Entry;

std::string asName(std::string_view text) { return joined(words(lowerCase(text)), "-"); }

const GameRules* variantOf(const Entry& entry, std::string_view name) {
  return entry.variant != nullptr ? entry.variant(name) : nullptr;
}

const GameRules& rulesOf(const Entry& wanted) {
  const std::string_view name = wanted.spec->name;
  for (const Entry& other : Registration::all()) {
    if (&other != &wanted && (other.spec->name == name || variantOf(other, name) != nullptr)) {
      throw InputError("two games are called {}: give yours another .name", inQuotes(name));
    }
  }
  try {
    return wanted.rules();
  } catch (const InputError& error) {
    throw InputError("the game {}: {}", inQuotes(name), error.what());
  }
}

/// A few milliseconds of the conformance checks, once for each game.
void checkOnce(const GameRules& rules) {
  constexpr std::int64_t kPositions = 300;
  static std::mutex mutex;
  static std::set<const GameRules*> passed;
  const std::scoped_lock lock(mutex);
  if (!passed.contains(&rules)) checkRules(Game(rules), kPositions);
  passed.insert(&rules);
}

const GameRules* checked(const Entry& entry, const GameRules* rules) {
  if (rules != nullptr && !entry.tested) checkOnce(*rules);
  return rules;
}

const GameRules& findRules(std::string_view name) {
  const std::string wanted = asName(name);
  std::vector<std::string> names;
  for (const Entry& entry : Registration::all()) {
    if (wanted == asName(entry.spec->name)) return *checked(entry, &rulesOf(entry));
    names.emplace_back(entry.spec->name);
  }
  for (const Entry& entry : Registration::all()) {
    if (!wanted.empty() && wanted == asName(entry.spec->title))
      return *checked(entry, &rulesOf(entry));
    if (const GameRules* rules = checked(entry, variantOf(entry, wanted))) return *rules;
  }
  const auto meant = likelyMeant(wanted, names);
  throw UnknownGame(
      "unknown game {}{}: the games are {}, and breakthrough-WxH or breakthrough-WxH-R for W "
      "files, H ranks and R rows of pawns. Any other is not compiled in: set BTZERO_GAMES to the "
      "folder of its file",
      inQuotes(name), meant ? fmt::format(" (did you mean {}?)", inQuotes(*meant)) : "",
      joined(names, ", "));
}

template <class Attempt>
auto unlessRefused(const Attempt& attempt) -> std::optional<decltype(attempt())> {
  try {
    return attempt();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

Game::Game(std::string_view name) : Game(findRules(name)) {}

Game Game::onBoard(BoardSize board) const {
  return Game(fmt::format("{}-{}x{}", spec().series, board.width, board.height));
}

std::vector<Game> registeredGames(std::vector<std::string>* faults) {
  std::vector<Game> games;
  std::set<std::string_view> seen;
  for (const Entry& entry : Registration::all()) {
    if (!seen.insert(entry.spec->name).second) continue;
    try {
      games.emplace_back(rulesOf(entry));
    } catch (const InputError& error) {
      if (faults != nullptr) faults->emplace_back(error.what());
    }
  }
  return games;
}

Game gameOfFen(std::string_view fen) {
  std::vector<Game> candidates = registeredGames();
  if (const auto sized =
          unlessRefused([&] { return Game(kDefaultGame).onBoard(boardOfFen(fen)); })) {
    candidates.insert(candidates.begin(), *sized);
  }
  std::optional<Game> first;
  for (const Game& game : candidates) {
    const auto position = unlessRefused([&] { return parseFen(game, fen); });
    if (position == game.start()) return Game(game.name());
    if (position && !first) first = game;
  }
  // By its name, so that the game is checked before it is used.
  return Game(first.value_or(candidates.front()).name());
}

}  // namespace btz
