// What base/io/ otherwise has from ICU, libarchive and zlib, of which there are no packages for
// WebAssembly.
#include <array>
#include <cstdlib>
#include <memory>

#include "base/io/checksum.h"
#include "base/system/text_file.h"

// In imports.js.
extern "C" char* btzeroDecodeText(const char* bytes, std::size_t size);
extern "C" bool btzeroHasLetter(const char* text, std::size_t size);

namespace btz {

// NOLINTNEXTLINE(performance-unnecessary-value-param)
std::string textOfFile(std::string bytes, std::uintmax_t /*limit*/, const std::string& /*origin*/) {
  const std::unique_ptr<char, void (*)(void*)> text(btzeroDecodeText(bytes.data(), bytes.size()),
                                                    std::free);
  return text.get();
}

bool hasLetter(std::string_view text) {
  return btzeroHasLetter(std::to_address(text.begin()), text.size());
}

std::uint32_t checksum(std::string_view bytes) {
  static constexpr auto kRemainders = [] {
    std::array<std::uint32_t, 256> table{};
    for (std::uint32_t byte = 0; std::uint32_t& rest : table) {
      rest = byte++;
      for (int place = 0; place < 8; ++place) rest = rest >> 1 ^ (rest & 1) * 0xedb88320;
    }
    return table;
  }();
  std::uint32_t sum = UINT32_MAX;
  for (const unsigned char byte : bytes) sum = sum >> 8 ^ kRemainders[(sum ^ byte) & 0xff];
  return ~sum;
}

}  // namespace btz
