#include "base/system/text_file.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "base/text.h"

namespace btz {
namespace {

/// With or without the byte order mark that the text begins with, in either byte order.
template <class Unit>
std::vector<std::string> savedForms(std::basic_string_view<Unit> text) {
  std::vector<std::string> forms;
  for (const auto units : {text, text.substr(1)}) {
    std::string bytes(reinterpret_cast<const char*>(units.data()), units.size() * sizeof(Unit));
    forms.push_back(bytes);
    for (auto unit = bytes.begin(); unit != bytes.end(); unit += sizeof(Unit)) {
      std::reverse(unit, unit + sizeof(Unit));
    }
    forms.push_back(bytes);
  }
  return forms;
}

TEST(TextFile, EveryUnicodeFormGivesTheSameText) {
  for (const auto& forms : {std::vector<std::string>{"\ufeffa\u00a0é€😀\r\nb\r"},
                            savedForms<char16_t>(u"\ufeffa\u00a0é€😀\r\nb\r"),
                            savedForms<char32_t>(U"\ufeffa\u00a0é€😀\r\nb\r")}) {
    for (const std::string& bytes : forms)
      EXPECT_EQ(withPlainSpacing(decodeText(bytes)), "a é€😀\nb\n");
  }
}

TEST(TextFile, MovesAndProseAreNotTakenForAnotherCharset) {
  EXPECT_EQ(decodeText(""), "");
  EXPECT_EQ(decodeText("caf\xe9"), "café");
  EXPECT_EQ(decodeText("1. h2h3 g7g6 2. h3\xd7g4"), "1. h2h3 g7g6 2. h3×g4");
  EXPECT_EQ(decodeText("h2\x96h3 \x93so\x94"), "h2–h3 “so”");
  for (const char* utf8 :
       {"a", "a2–a3 a7a6", "# the net of José, and the rest of the runs in there"}) {
    EXPECT_EQ(decodeText(utf8), utf8);
  }
}

TEST(TextFile, QuotedTextIsCutBetweenCharacters) {
  const std::string kept(159, 'a');
  EXPECT_EQ(inQuotes(kept + "é"), '"' + kept + "...\"");
}

}  // namespace
}  // namespace btz
