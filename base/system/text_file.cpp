#include "base/system/text_file.h"

#include <array>

#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/unistr.h>

#include "base/input_error.h"
#include "base/system/unpack.h"
#include "base/text.h"

namespace btz {
namespace {

void refuseOtherFormats(std::string_view bytes, const std::string& origin) {
  using Format = std::pair<std::string_view, std::string_view>;
  static constexpr std::array kBeginnings{Format("%pdf-", "a PDF document"),
                                          Format("{\\rtf", "an RTF document"),
                                          Format("\xd0\xcf\x11\xe0", "a Word or Excel document"),
                                          Format("<!doctype html", "an HTML page"),
                                          Format("<html", "an HTML page"),
                                          Format("<?xml", "an XML document"),
                                          Format("\x89png", "a PNG image"),
                                          Format("\xff\xd8\xff", "a JPEG image"),
                                          Format("7z\xbc\xaf", "a 7z archive"),
                                          Format("rar!\x1a", "a RAR archive")};
  const std::string beginning = lowerCase(trimmed(bytes).substr(0, 16));
  for (const auto& [magic, format] : kBeginnings) {
    if (beginning.starts_with(magic))
      throw InputError("{} is {}: save what it holds as plain text", origin, format);
  }
}

}  // namespace

std::string decodeText(std::string_view bytes) {
  const char* start = std::to_address(bytes.begin());
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  // Without a byte order mark, ICU takes its default, UTF-8.
  const icu::UnicodeString decoded(start, size,
                                   ucnv_detectUnicodeSignature(start, size, nullptr, &status));
  if (decoded.isBogus() != 0) throw std::bad_alloc();
  std::string text;
  decoded.toUTF8String(text);
  return text;
}

std::string textOfFile(std::string bytes, std::uintmax_t limit, const std::string& origin) {
  bytes = unpacked(std::move(bytes), limit, origin);
  refuseOtherFormats(bytes, origin);
  return decodeText(bytes);
}

bool hasLetter(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    UChar32 letter = 0;
    U8_NEXT(text, at, text.size(), letter);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
    if (u_isalpha(letter) != 0) return true;
  }
  return false;
}

}  // namespace btz
