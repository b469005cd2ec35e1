#include "nn/header/packing.h"

#include <bit>

namespace btz {
namespace {

constexpr int kParameterBits = 4;
/// Compilers need not take a literal of over 65,536 bytes.
constexpr std::size_t kLineLength = 4000;

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
std::uint32_t folded(int number) { return number < 0 ? -2 * number - 1 : 2 * number; }

/// Chinese and then Korean letters, which no editor joins, splits or takes for white space.
char16_t letterOf(char16_t group) {
  constexpr char16_t kChinese = 0xa000 - 0x3400;
  return group < kChinese ? 0x3400 + group : 0xac00 + group - kChinese;
}

}  // namespace

void Packer::addBits(std::uint32_t value, int count) {
  for (int place = 0; place < count; ++place, ++bits_) {
    if (bits_ % kBitsPerCharacter == 0) groups_ += u'\0';
    groups_.back() |= (value >> place & 1) << bits_ % kBitsPerCharacter;
  }
}

void Packer::addRow(std::span<const int> numbers) {
  const auto lengthWith = [&](int lowBits) {
    std::size_t length = 0;
    for (const int number : numbers) length += (folded(number) >> lowBits) + 1 + lowBits;
    return length;
  };
  int lowBits = 0;
  while (lowBits + 1 < 1 << kParameterBits && lengthWith(lowBits + 1) < lengthWith(lowBits))
    ++lowBits;
  addBits(lowBits, kParameterBits);
  for (const int number : numbers) {
    for (std::uint32_t high = folded(number) >> lowBits; high > 0; --high) addBits(1, 1);
    addBits(0, 1);
    addBits(folded(number), lowBits);
  }
}

void Packer::addFloat(float number) { addBits(std::bit_cast<std::uint32_t>(number), 32); }

std::string Packer::literals() const {
  std::string text;
  for (std::size_t first = 0; first < groups_.size(); first += kLineLength) {
    text += "u\"";
    for (const char16_t group : groups_.substr(first, kLineLength)) {
      const char16_t letter = letterOf(group);
      // All of them take three bytes of UTF-8.
      for (const int byte :
           {0xe0 | letter >> 12, 0x80 | (letter >> 6 & 0x3f), 0x80 | (letter & 0x3f)})
        text += static_cast<char>(byte);
    }
    text += "\",\n";
  }
  return text;
}

}  // namespace btz
