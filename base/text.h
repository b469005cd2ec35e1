#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace btz {

inline constexpr std::string_view kDigits = "0123456789";
/// What stands in decoded text for a byte that was not UTF-8.
inline constexpr std::string_view kUndecodable = "\ufffd";

/// ASCII only, so that no locale changes what a name means.
std::string lowerCase(std::string_view text);

std::string_view trimmed(std::string_view text);

/// With line feeds for all line ends, spaces for no-break spaces, and no byte order marks,
/// zero-width spaces or zero bytes.
std::string withPlainSpacing(std::string_view text);

/// The runs of characters between white space.
std::vector<std::string> words(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string> split(std::string_view text, char separator);

std::string joined(std::span<const std::string> parts, std::string_view separator);

/// Plain decimal digits, with a minus sign or without.
std::optional<long long> parseInteger(std::string_view text);

/// A finite number as people type it: 3, 0.5, 1e6, 1_000_000.
std::optional<double> parseNumber(std::string_view text);

/// "4:05", or "1:04:05".
std::string clockText(double seconds);

/// The candidate that `text` is most likely a slip for, if any is near.
std::optional<std::string> likelyMeant(std::string_view text,
                                       std::span<const std::string> candidates);

/// UTF-8 with `replacement` for each control character, which a terminal would obey.
std::string withoutControls(std::string_view text, char replacement);

/// `text` in quotes for a message: cut if long, with control characters replaced.
std::string inQuotes(std::string_view text);

/// As a shell needs it, so that a suggested command can be pasted.
std::string shellWord(const std::string& text);

}  // namespace btz
