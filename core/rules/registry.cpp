#include "core/rules/registry.h"

#include <optional>
#include <vector>

#include "base/input_error.h"
#include "base/text.h"
#include "core/custom/registration.h"

namespace btz {
namespace {

NamedRules breakthrough(long long width, long long height, long long rows) {
  if (width < 2 || width > 11 || height < 4 || height > 11) {
    throw InputError("a {}x{} board is not possible: it takes 2 to 11 files and 4 to 11 ranks",
                     width, height);
  }
  if (rows < 1 || rows > 3 || 2 * rows > height) {
    throw InputError("{} rows of pawns are not possible: {} ranks take 1 to {}", rows, height,
                     std::min(3LL, height / 2));
  }
  std::string name = "breakthrough";
  if (width != 8 || height != 8 || rows != 2) name += fmt::format("-{}x{}", width, height);
  if (rows != 2) name += fmt::format("-{}", rows);

  const BoardSize size{.width = static_cast<int>(width), .height = static_cast<int>(height)};
  if (size.squares() <= 64) {
    return {.name = name, .rules = Breakthrough<Bits64>(size, static_cast<int>(rows))};
  }
  return {.name = name, .rules = Breakthrough<Bits128>(size, static_cast<int>(rows))};
}

/// breakthrough-WxH or breakthrough-WxH-R.
std::optional<NamedRules> sizedBreakthrough(std::string_view name) {
  const std::vector<std::string> parts = split(name, '-');
  if (parts[0] != "breakthrough" || parts.size() < 2 || parts.size() > 3) return std::nullopt;
  const std::vector<std::string> sides = split(parts[1], 'x');
  const auto width = parseInteger(sides.front());
  const auto height = parseInteger(sides.back());
  const auto rows = parseInteger(parts.size() == 3 ? parts[2] : "2");
  if (sides.size() != 2 || !width || !height || !rows) return std::nullopt;
  return breakthrough(*width, *height, *rows);
}

/// The games that have one board, and so need no arguments.
template <class... Rules>
void addFixedGames(std::vector<NamedRules>& games, std::variant<Rules...>* /*kinds*/) {
  const auto add = [&]<class One>(One* /*kind*/) {
    if constexpr (GameRules<One> && std::default_initializable<One>) {
      games.push_back({.name = std::string(One::kAbout.name), .rules = One()});
    }
  };
  (add(static_cast<Rules*>(nullptr)), ...);
}

std::string asName(std::string_view text) { return joined(words(lowerCase(text)), "-"); }

const std::vector<NamedRules>& builtInRules() {
  static const std::vector<NamedRules> kGames = [] {
    std::vector<NamedRules> games{breakthrough(8, 8, 2)};
    addFixedGames(games, static_cast<AnyRules*>(nullptr));
    return games;
  }();
  return kGames;
}

NamedRules customRules(const Registration& wanted) {
  const std::string name(wanted.spec().name);
  const auto isNamesake = [&](const Registration* other) { return other->spec().name == name; };
  if (std::ranges::count_if(Registration::all(), isNamesake) > 1 || sizedBreakthrough(name) ||
      std::ranges::count(builtInRules(), name, &NamedRules::name) > 0) {
    throw InputError("two games are called {}: give yours another .name", inQuotes(name));
  }
  return {.name = name, .rules = CustomRules(wanted.game())};
}

}  // namespace

std::vector<std::string> registeredNames() {
  std::vector<std::string> names;
  for (const NamedRules& game : builtInRules()) names.push_back(game.name);
  for (const Registration* custom : Registration::all()) {
    const std::string_view name = custom->spec().name;
    if (std::ranges::count(names, name) == 0) names.emplace_back(name);
  }
  return names;
}

NamedRules findRules(std::string_view name) {
  const std::string wanted = asName(name);
  std::vector<std::string> names;
  for (const Registration* custom : Registration::all()) {
    if (wanted == asName(custom->spec().name)) return customRules(*custom);
  }
  for (const NamedRules& game : builtInRules()) {
    if (wanted == game.name || wanted == asName(aboutOf(game.rules).title)) return game;
    names.push_back(game.name);
  }
  if (const auto sized = sizedBreakthrough(wanted)) return *sized;
  for (const Registration* custom : Registration::all()) {
    const std::string title = asName(custom->spec().title);
    if (!title.empty() && wanted == title) return customRules(*custom);
    names.emplace_back(custom->spec().name);
  }
  const auto meant = likelyMeant(wanted, names);
  throw UnknownGame(
      "unknown game {}{}: the games are {}, and breakthrough-WxH or breakthrough-WxH-R for W "
      "files, H ranks and R rows of pawns. Any other is not compiled in: set BTZERO_GAMES to the "
      "folder of its file",
      inQuotes(name), meant ? fmt::format(" (did you mean {}?)", inQuotes(*meant)) : "",
      joined(names, ", "));
}

const About& aboutOf(const AnyRules& rules) {
  return *std::visit(
      []<class Rules>(const Rules& one) {
        if constexpr (GameRules<Rules>) {
          return &Rules::kAbout;
        } else {
          return &one.game().about();
        }
      },
      rules);
}

}  // namespace btz
