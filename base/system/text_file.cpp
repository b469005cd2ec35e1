#include "base/system/text_file.h"

#include <algorithm>
#include <array>
#include <span>

#include <unicode/uchar.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/utext.h>

#include "base/input_error.h"
#include "base/system/unpack.h"
#include "base/text.h"

namespace btz {
namespace {

/// What ICU gives UTF-16 for any bytes at all.
constexpr int kNoEvidence = 10;

void checkIcu(UErrorCode status) {
  if (U_FAILURE(status) != 0) {
    throw std::runtime_error(fmt::format("cannot decode text: {}", u_errorName(status)));
  }
}

std::string charsetOf(const std::string& bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::LocalUCharsetDetectorPointer detector(ucsdet_open(&status));
  ucsdet_setText(detector.getAlias(), bytes.c_str(), static_cast<std::int32_t>(bytes.size()),
                 &status);
  std::int32_t count = 0;
  const UCharsetMatch** matches = ucsdet_detectAll(detector.getAlias(), &count, &status);
  // That is how ICU says that no charset matches.
  if (status == U_INVALID_CHAR_FOUND) status = U_ZERO_ERROR;

  // ICU tells other charsets apart by the letter frequencies of prose, which moves do not have.
  std::string charset = "windows-1252";
  for (const UCharsetMatch* match : std::span(matches, count)) {
    const std::string_view name = ucsdet_getName(match, &status);
    if (name.starts_with("UTF") && ucsdet_getConfidence(match, &status) > kNoEvidence) {
      charset = name;
      break;
    }
  }
  checkIcu(status);
  return charset;
}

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

std::string decodeText(std::string bytes) {
  // ASCII needs no copy in UTF-16, which is twice its size. Zeros are a sign of UTF-16 itself.
  if (std::ranges::all_of(bytes, [](unsigned char byte) { return byte > 0 && byte < 0x80; }))
    return bytes;
  const auto size = static_cast<std::int32_t>(bytes.size());
  // Or a last Latin-1 letter would pass for UTF-8 that is cut short.
  bytes += '\n';
  const icu::UnicodeString text(bytes.data(), size, charsetOf(bytes).c_str());
  if (text.isBogus() != 0) checkIcu(U_INVALID_STATE_ERROR);
  bytes.clear();
  text.toUTF8String(bytes);
  return bytes;
}

std::string textOfFile(std::string bytes, std::uintmax_t limit, const std::string& origin) {
  bytes = unpacked(std::move(bytes), limit, origin);
  refuseOtherFormats(bytes, origin);
  return decodeText(std::move(bytes));
}

bool hasLetter(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  UText onStack = UTEXT_INITIALIZER;
  const icu::LocalUTextPointer letters(
      utext_openUTF8(&onStack, std::to_address(text.begin()), std::ssize(text), &status));
  checkIcu(status);
  for (UChar32 letter = 0; letter != U_SENTINEL; letter = utext_next32(letters.getAlias())) {
    if (u_isalpha(letter) != 0) return true;
  }
  return false;
}

}  // namespace btz
