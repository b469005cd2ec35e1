#include "base/system/text_file.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "base/text.h"

namespace btz {
namespace {

/// In either byte order.
template <class Unit>
std::vector<std::string> savedForms(std::basic_string_view<Unit> text) {
  const std::string bytes(reinterpret_cast<const char*>(text.data()), text.size() * sizeof(Unit));
  std::string swapped = bytes;
  for (auto unit = swapped.begin(); unit != swapped.end(); unit += sizeof(Unit))
    std::reverse(unit, unit + sizeof(Unit));
  return {bytes, swapped};
}

TEST(TextFile, EveryUnicodeFormGivesTheSameText) {
  for (const auto& forms : {std::vector<std::string>{"\ufeffa\u00a0é€😀\r\nb\r"},
                            savedForms<char16_t>(u"\ufeffa\u00a0é€😀\r\nb\r"),
                            savedForms<char32_t>(U"\ufeffa\u00a0é€😀\r\nb\r")}) {
    for (const std::string& bytes : forms)
      EXPECT_EQ(withPlainSpacing(decodeText(bytes)), "a é€😀\nb\n");
  }
}

TEST(TextFile, WithoutAByteOrderMarkItIsUtf8AndAStrayByteCostsOnlyItself) {
  EXPECT_EQ(decodeText(""), "");
  EXPECT_EQ(decodeText("a2–a3 José"), "a2–a3 José");
  EXPECT_EQ(decodeText("[White \"caf\xe9\"] \x93so\x94"), "[White \"caf\ufffd\"] \ufffdso\ufffd");
}

TEST(TextFile, QuotedTextIsCutBetweenCharacters) {
  const std::string kept(159, 'a');
  EXPECT_EQ(inQuotes(kept + "é"), '"' + kept + "...\"");
}

}  // namespace
}  // namespace btz
