#include "base/encoding.h"

#include <array>
#include <bit>

namespace btz {
namespace {

constexpr char32_t kReplacement = 0xfffd;

bool isSurrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }

void appendUtf8(std::string& text, char32_t code) {
  if (code > 0x10ffff || isSurrogate(code)) code = kReplacement;
  int followers = 0;
  for (const char32_t least : {0x80, 0x800, 0x10000}) followers += code >= least ? 1 : 0;
  const unsigned lead = followers == 0 ? 0 : 0xff80U >> followers;
  text += static_cast<char>(lead | (code >> (6 * followers)));
  while (followers-- > 0) text += static_cast<char>(0x80 | ((code >> (6 * followers)) & 0x3f));
}

/// One byte a unit is Latin-1.
std::string fromUnits(std::string_view bytes, std::size_t width, bool bigEndian) {
  const auto unitAt = [&](std::size_t at) {
    char32_t unit = 0;
    for (std::size_t i = 0; i < width && at + width <= bytes.size(); ++i) {
      unit = (unit << 8) | static_cast<unsigned char>(bytes[at + (bigEndian ? i : width - 1 - i)]);
    }
    return unit;
  };
  std::string text;
  for (std::size_t at = 0; at + width <= bytes.size(); at += width) {
    char32_t code = unitAt(at);
    if (code >> 10 == 0x36 && unitAt(at + width) >> 10 == 0x37) {
      at += width;
      code = 0x10000 + ((code & 0x3ff) << 10) + (unitAt(at) & 0x3ff);
    }
    appendUtf8(text, code);
  }
  return text;
}

/// Without a byte order mark, the first character is taken to be ASCII, as YAML does.
std::string decoded(std::string_view bytes) {
  const auto zero = [&](std::size_t at) { return at < bytes.size() && bytes[at] == '\0'; };
  if (zero(0) && zero(1)) return fromUnits(bytes, 4, true);
  if (zero(2) && zero(3)) return fromUnits(bytes, 4, false);
  if (zero(0) || bytes.starts_with("\xfe\xff")) return fromUnits(bytes, 2, true);
  if (zero(1) || bytes.starts_with("\xff\xfe")) return fromUnits(bytes, 2, false);
  if (bytes.starts_with("\xef\xbb\xbf")) bytes.remove_prefix(3);
  return isUtf8(bytes) ? std::string(bytes) : fromUnits(bytes, 1, false);
}

}  // namespace

bool isUtf8(std::string_view text) {
  constexpr std::array<char32_t, 5> kLeastByLength{0, 0, 0x80, 0x800, 0x10000};
  for (std::size_t at = 0; at < text.size();) {
    const auto first = static_cast<unsigned char>(text[at++]);
    const int length = std::countl_one(first);
    if (length == 1 || length > 4) return false;
    char32_t code = first & (0x7f >> length);
    for (int i = 1; i < length; ++i) {
      if (at == text.size() || (text[at] & 0xc0) != 0x80) return false;
      code = (code << 6) | (text[at++] & 0x3f);
    }
    if (code < kLeastByLength[length] || code > 0x10ffff || isSurrogate(code)) return false;
  }
  return true;
}

std::string plainText(std::string_view bytes) {
  using Pair = std::pair<std::string_view, std::string_view>;
  // Files that were joined have byte order marks in the middle.
  static constexpr std::array kReplacements{Pair("\r\n", "\n"), Pair("\r", "\n"),
                                            Pair("\xc2\xa0", " "), Pair("\xef\xbb\xbf", "")};
  const std::string text = decoded(bytes);
  std::string plain;
  plain.reserve(text.size());
  for (std::string_view rest = text; !rest.empty();) {
    Pair step(rest.substr(0, 1), rest.substr(0, 1));
    for (const Pair& replacement : kReplacements) {
      if (rest[0] != replacement.first[0] || !rest.starts_with(replacement.first)) continue;
      step = replacement;
      break;
    }
    rest.remove_prefix(step.first.size());
    plain += step.second;
  }
  return plain;
}

}  // namespace btz
