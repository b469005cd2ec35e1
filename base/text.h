#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace btz {

/// ASCII only, so that no locale changes what a name means.
std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text);

/// The runs of characters between white space.
std::vector<std::string> words(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

std::string joined(std::span<const std::string> parts, std::string_view separator);

/// `text` as it is if it is UTF-8, and otherwise read as Latin-1.
std::string asUtf8(std::string_view text);

/// Plain decimal digits, with a minus sign or without.
std::optional<long long> parseInteger(std::string_view text);

/// A finite number as people type it: 3, 0.5, 1e6, 1_000_000.
std::optional<double> parseNumber(std::string_view text);

/// The candidate that `text` is most likely a slip for, if any is near.
std::optional<std::string> likelyMeant(std::string_view text,
                                       std::span<const std::string> candidates);

/// `text` in quotes for a message: cut if long, with control characters replaced.
std::string inQuotes(std::string_view text);

}  // namespace btz
