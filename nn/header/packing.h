// Numbers as text of 15 bits a character. `Reader` in runtime.inc undoes it.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace btz {

class Packer {
 public:
  static constexpr int kBitsPerCharacter = 15;

  /// In Rice's code, with the parameter that makes them shortest.
  void addRow(std::span<const int> numbers);
  void addFloat(float number);

  [[nodiscard]] std::size_t bits() const { return bits_; }

  /// C++ string literals, each on a line with a comma.
  [[nodiscard]] std::string literals() const;

 private:
  void addBits(std::uint32_t value, int count);

  std::u16string groups_;
  std::size_t bits_ = 0;
};

}  // namespace btz
