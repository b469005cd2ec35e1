// The types that a setting can have: how each is read from text, checked, and written back.
#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "base/input_error.h"
#include "base/range.h"
#include "base/system/text_file.h"
#include "base/text.h"

namespace btz {

/// One member of a config. It refers to that member, and must not outlive it.
struct Field {
  enum class Kind : std::uint8_t { Word, Number, Switch, FreeText };

  /// In words: "a number from 0 to 1".
  std::string allowed;
  /// False, and no change, if the text is not allowed.
  std::function<bool(std::string_view)> assign;
  std::function<std::string()> text;
  Kind kind = Kind::Word;
};

template <class Number>
Field numberField(Number& member, Range range) {
  range.whole = std::is_integral_v<Number>;
  return {.allowed = range.describe(),
          .assign =
              [&member, range](std::string_view text) {
                const std::optional<double> number = range.parse(text);
                if (number) member = static_cast<Number>(*number);
                return number.has_value();
              },
          .text = [&member] { return fmt::format("{}", member); },
          .kind = Field::Kind::Number};
}

/// Of several names for one value, the first is written back.
template <class Choice>
Field choiceField(Choice& member, const std::vector<std::pair<std::string, Choice>>& choices) {
  using Entry = std::pair<std::string, Choice>;
  std::vector<std::string> names;
  names.reserve(choices.size());
  for (const Entry& choice : choices) names.push_back(choice.first);
  return {.allowed = "one of " + joined(names, ", "),
          .assign =
              [&member, choices](std::string_view text) {
                const auto found = std::ranges::find(choices, lowerCase(text), &Entry::first);
                if (found != choices.end()) member = found->second;
                return found != choices.end();
              },
          .text = [&member,
                   choices] { return std::ranges::find(choices, member, &Entry::second)->first; }};
}

inline Field wordField(std::string& member, const std::vector<std::string>& words) {
  std::vector<std::pair<std::string, std::string>> choices;
  choices.reserve(words.size());
  for (const std::string& word : words) choices.emplace_back(word, word);
  return choiceField(member, choices);
}

inline Field textField(std::string& member, const std::string& allowed) {
  return {.allowed = allowed,
          .assign =
              [&member](std::string_view text) {
                // The run's own config.yaml could not give these back.
                const auto isControl = [](unsigned char letter) { return letter < ' '; };
                if (std::ranges::any_of(text, isControl) || withPlainSpacing(text) != text) {
                  throw InputError("{} has a control character or a no-break space",
                                   inQuotes(text));
                }
                if (decodeText(text).find(kUndecodable) != std::string::npos)
                  throw InputError("{} is not UTF-8", inQuotes(text));
                member = text;
                return true;
              },
          .text = [&member] { return member; },
          .kind = Field::Kind::FreeText};
}

inline Field switchField(bool& member) {
  Field field = choiceField(member, {{"true", true},
                                     {"false", false},
                                     {"yes", true},
                                     {"no", false},
                                     {"on", true},
                                     {"off", false}});
  field.allowed = "true or false";
  field.kind = Field::Kind::Switch;
  return field;
}

}  // namespace btz
