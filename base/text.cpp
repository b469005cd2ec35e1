#include "base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <numeric>
#include <sstream>

namespace btz {
namespace {

constexpr std::string_view kWhiteSpace = " \t\r\n\f\v";

std::size_t editDistance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string lowerCase(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::string_view trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kWhiteSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kWhiteSpace) - first + 1);
}

std::string withPlainSpacing(std::string_view text) {
  using Pair = std::pair<std::string_view, std::string_view>;
  // Files that were joined have byte order marks in the middle.
  static constexpr std::array kReplacements{
      Pair("\r\n", "\n"),  Pair("\r\r\n", "\n"), Pair("\r", "\n"),   Pair("\u200b", ""),
      Pair("\u00a0", " "), Pair("\ufeff", ""),   Pair({"\0", 1}, "")};
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    Pair step(text.substr(0, 1), text.substr(0, 1));
    for (const Pair& replacement : kReplacements) {
      if (text[0] != replacement.first[0] || !text.starts_with(replacement.first)) continue;
      step = replacement;
      break;
    }
    text.remove_prefix(step.first.size());
    plain += step.second;
  }
  return plain;
}

std::vector<std::string> words(std::string_view text) {
  std::vector<std::string> found;
  for (std::size_t start = text.find_first_not_of(kWhiteSpace); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(kWhiteSpace, start);
    found.emplace_back(text.substr(start, end - start));
    start = text.find_first_not_of(kWhiteSpace, end);
  }
  return found;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char letter : text) {
    if (letter == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += letter;
    }
  }
  return pieces;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) text += separator;
    text += parts[i];
  }
  return text;
}

std::optional<long long> parseInteger(std::string_view text) {
  long long number = 0;
  const char* begin = std::to_address(text.begin());
  const char* end = begin + text.size();
  const auto [rest, error] = std::from_chars(begin, end, number);
  if (error != std::errc{} || rest != end) return std::nullopt;
  return number;
}

std::optional<double> parseNumber(std::string_view text) {
  std::string digits(text);
  std::erase(digits, '_');
  if (digits.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  // A stream, because Apple's library has no from_chars for floating point.
  std::istringstream stream(digits);
  stream.imbue(std::locale::classic());
  double number = 0;
  stream >> number;
  if (stream.fail() || !stream.eof() || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string clockText(double seconds) {
  const long whole = std::lround(std::max(seconds, 0.0));
  const auto twoDigits = [](long number) {
    return (number < 10 ? ":0" : ":") + std::to_string(number);
  };
  if (whole < 3600) return std::to_string(whole / 60) + twoDigits(whole % 60);
  return std::to_string(whole / 3600) + twoDigits(whole / 60 % 60) + twoDigits(whole % 60);
}

std::optional<std::string> likelyMeant(std::string_view text,
                                       std::span<const std::string> candidates) {
  std::optional<std::string> nearest;
  std::size_t shortest = std::min<std::size_t>(4, 2 + text.size() / 4);
  for (const std::string& candidate : candidates) {
    const std::size_t distance = editDistance(text.substr(0, 100), candidate);
    if (distance < shortest) {
      shortest = distance;
      nearest = candidate;
    }
  }
  return nearest;
}

std::string withoutControls(std::string_view text, char replacement) {
  std::string shown;
  shown.reserve(text.size());
  for (const unsigned char byte : text) {
    // U+0080 to U+009F take two bytes.
    const bool twoBytes = shown.ends_with('\xc2') && byte >= 0x80 && byte < 0xa0;
    if (twoBytes) shown.pop_back();
    shown += twoBytes || byte < ' ' || byte == 0x7f ? replacement : static_cast<char>(byte);
  }
  return shown;
}

std::string inQuotes(std::string_view text) {
  std::size_t end = std::min<std::size_t>(text.size(), 160);
  // Not in the middle of a character.
  while (end > 0 && end < text.size() && (static_cast<unsigned char>(text[end]) & 0xc0) == 0x80)
    --end;
  return '"' + withoutControls(text.substr(0, end), '?') + (end < text.size() ? "...\"" : "\"");
}

std::string shellWord(const std::string& text) {
  const auto plain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 ||
           std::string_view("_./@=+-").find(static_cast<char>(letter)) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, plain)) return text;
  return '\'' + joined(split(text, '\''), R"('\'')") + '\'';
}

}  // namespace btz
