#include "arena/player_spec.h"

#include <cmath>
#include <filesystem>
#include <utility>

#include "arena/players/levels.h"
#include "base/input_error.h"

namespace btz {
namespace {

constexpr std::string_view kOptionPrefix = "option.";

GameClock parseClock(const std::string& text) {
  const std::vector<std::string> parts = split(text, '+');
  const double seconds = parseNumber(trimmed(parts[0])).value_or(0);
  const double increment = parts.size() > 1 ? parseNumber(trimmed(parts[1])).value_or(-1) : 0;
  if (parts.size() > 2 || seconds <= 0 || increment < 0 || seconds + increment > 1e6) {
    throw InputError("clock must be SECONDS or SECONDS+INCREMENT, such as 10+0.1, not {}",
                     inQuotes(text));
  }
  return {.seconds = seconds, .increment = increment};
}

/// A file, a folder, or FOLDER@NUMBER.
bool isPath(const std::string& text) {
  std::error_code unreadable;
  const std::size_t at = text.rfind('@');
  return std::filesystem::exists(text, unreadable) ||
         (at != std::string::npos && parseInteger(text.substr(at + 1)) &&
          std::filesystem::is_directory(text.substr(0, at), unreadable));
}

}  // namespace

bool TimeControl::set(const std::string& key, const std::string& value) {
  if (key == "nodes") {
    limits.nodes = static_cast<std::uint64_t>(Range::integers(1, 1e9).require(key, value));
  } else if (key == "depth") {
    limits.depth = static_cast<int>(Range::integers(1, 100).require(key, value));
  } else if (key == "movetime") {
    limits.seconds = Range{0.01, 1e7}.require(key, value) / 1000;
  } else if (key == "clock") {
    clock = parseClock(value);
  } else {
    return false;
  }
  if (clock && limits.seconds != kForever) throw InputError("give a clock or a movetime, not both");
  return true;
}

bool TimeControl::empty() const { return text().empty(); }

std::string TimeControl::text() const {
  std::vector<std::string> parts;
  if (limits.nodes) parts.push_back(fmt::format("{} nodes a move", *limits.nodes));
  if (limits.depth) parts.push_back(fmt::format("depth {}", *limits.depth));
  if (limits.seconds != kForever)
    parts.push_back(fmt::format("{:g} ms a move", 1000 * limits.seconds));
  if (clock) parts.push_back(fmt::format("{:g}+{:g} s a game", clock->seconds, clock->increment));
  return joined(parts, ", ");
}

PlayerSpec::PlayerSpec(const std::string& text) : source(text), label(withoutControls(text, '?')) {
  const bool isPolicy = text.starts_with(kPolicyPrefix) && !isPath(text);
  if (isPolicy) source.erase(0, kPolicyPrefix.size());
  readSettings();
  if (!isPolicy) {
    if (temperature) throw InputError("{}: only policy:NET has a temperature", inQuotes(text));
    return;
  }
  if (!mayBeNet()) throw InputError("{}: only a net has a policy", inQuotes(text));
  if (!timeControl.empty() || level || !options.empty()) {
    throw InputError("{}: a policy does not search, so it takes only temperature= and name=",
                     inQuotes(text));
  }
  temperature = temperature.value_or(0);
}

void PlayerSpec::readSettings() {
  // From the end, and only known keys, so that a path or a command may hold commas of its own.
  for (std::size_t comma = 0; (comma = source.rfind(',')) != std::string::npos;) {
    const std::size_t equals = source.find('=', comma);
    if (equals == std::string::npos || isPath(source)) return;
    const std::string key(trimmed(source.substr(comma + 1, equals - comma - 1)));
    const std::string value(trimmed(source.substr(equals + 1)));
    if (lowerCase(key) == "name") {
      // The last one counts.
      if (!std::exchange(named, true)) label = withoutControls(value, '?');
    } else if (lowerCase(key) == "level") {
      level = static_cast<int>(Range::integers(1, kLevels.size()).require("level", value));
    } else if (lowerCase(key) == "temperature" && !isExternalEngine()) {
      temperature = Range{0, 100}.require("temperature", value);
    } else if (lowerCase(key).starts_with(kOptionPrefix)) {
      options.emplace(options.begin(), key.substr(kOptionPrefix.size()), value);
    } else if (!timeControl.set(lowerCase(key), value)) {
      return;
    }
    source.resize(comma);
  }
}

std::optional<std::string> PlayerSpec::unknownSetting() const {
  const std::size_t comma = source.rfind(',');
  if (comma == std::string::npos) return std::nullopt;
  const std::string setting(trimmed(source.substr(comma + 1)));
  // Then the comma is inside a quoted argument of a command.
  if (setting.find_first_of("'\"") != std::string::npos) return std::nullopt;
  const std::array<std::string, 8> keys{"nodes", "depth", "movetime", "clock",
                                        "level", "name",  "option",   "temperature"};
  const auto meant = likelyMeant(lowerCase(setting.substr(0, setting.find_first_of("=:. "))), keys);
  if (!meant && setting.find('=') == std::string::npos) return std::nullopt;
  return fmt::format(
      "a player takes nodes=, depth=, movetime=, clock=, level=, name=, temperature= and "
      "option.NAME=, not {}{}",
      inQuotes(setting), meant ? fmt::format(" (did you mean {}?)", *meant) : "");
}

}  // namespace btz
