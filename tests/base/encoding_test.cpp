#include "base/encoding.h"

#include <algorithm>

#include <gtest/gtest.h>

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

TEST(Encoding, EveryUnicodeFormGivesTheSameText) {
  for (const auto& forms : {std::vector<std::string>{"\ufeffa\u00a0é€😀\r\nb\r"},
                            savedForms<char16_t>(u"\ufeffa\u00a0é€😀\r\nb\r"),
                            savedForms<char32_t>(U"\ufeffa\u00a0é€😀\r\nb\r")}) {
    for (const std::string& bytes : forms) EXPECT_EQ(plainText(bytes), "a é€😀\nb\n");
  }
  EXPECT_EQ(plainText("caf\xe9"), "café");
}

}  // namespace
}  // namespace btz
