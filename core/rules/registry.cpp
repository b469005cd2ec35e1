#include "core/rules/registry.h"

#include <optional>
#include <vector>

#include "base/input_error.h"
#include "base/text.h"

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

}  // namespace

NamedRules findRules(std::string_view name) {
  const std::string lower = lowerCase(trimmed(name));
  if (lower == "breakthrough") return breakthrough(8, 8, 2);
  if (lower == "dualthru") return {.name = lower, .rules = Dualthru()};
  if (const auto sized = sizedBreakthrough(lower)) return *sized;
  throw InputError(
      "unknown game {}: the games are breakthrough, breakthrough-WxH, breakthrough-WxH-R (W files, "
      "H ranks, R rows of pawns) and dualthru",
      inQuotes(name));
}

}  // namespace btz
