#include "arena/records/sgf_text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "arena/records/record_words.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

std::string unescapedSgf(std::string_view value) {
  std::string text;
  for (std::size_t at = 0; at < value.size(); ++at) {
    if (value[at] == '\\' && at + 1 < value.size()) ++at;
    text += value[at];
  }
  return text;
}

/// Collects the properties of one main line.
class SgfGame {
 public:
  void add(std::string_view property, std::string_view value, int line) {
    using Name = std::pair<std::string_view, std::string_view>;
    static constexpr std::array kHeaders{Name("GM", "Variant"), Name("EV", "Event"),
                                         Name("DT", "Date"),    Name("PC", "Site"),
                                         Name("PW", "White"),   Name("PB", "Black")};
    if (!game_.fault.empty()) return;
    if (property == "W" || property == "B") {
      if (game_.moves.empty()) firstColour_ = property[0];
      game_.resigned = endingIn(trimmed(value)) == GameEnding::MoverResigns;
      if (!game_.resigned) game_.moves.push_back({.text = trimmed(value), .line = line});
    } else if (property == "C") {
      game_.addComment(unescapedSgf(value));
    } else if (property == "RE") {
      result_ = value;
    } else if (property == "SZ") {
      game_.addHeader("Size", joined(split(value, ':'), "x"));
    } else if (property == "AW" || property == "AB" || property == "AE") {
      fail(line, "SGF that sets up a position is not read: use PGN with a FEN header");
    } else if (property == "GM" && parseInteger(value)) {
      fail(line, fmt::format("this SGF is of another game, GM[{}]", value));
      // NOLINTNEXTLINE(readability-qualified-auto): not every library's iterator is a pointer.
    } else if (const auto name = std::ranges::find(kHeaders, property, &Name::first);
               name != kHeaders.end()) {
      game_.addHeader(name->second, unescapedSgf(value));
    }
  }

  void fail(int line, std::string_view cause) {
    if (game_.fault.empty()) game_.fault = fmt::format("line {}: {}", line, cause);
  }

  /// Our White is whoever moves first.
  WrittenGame finish() {
    game_.numbered = true;

    if (result_.starts_with("W+") || result_.starts_with("B+"))
      game_.result = result_[0] == firstColour_ ? Result::WhiteWins : Result::BlackWins;
    if (result_ == "0" || result_ == "Draw") game_.result = Result::Draw;
    for (auto& [name, value] : game_.headers) {
      if (firstColour_ == 'B' && (name == "White" || name == "Black"))
        name = name == "White" ? "Black" : "White";
    }
    return std::move(game_);
  }

 private:
  WrittenGame game_;
  std::string_view result_;
  char firstColour_ = 'W';
};

class SgfSplitter {
 public:
  explicit SgfSplitter(std::string_view text) : rest_(text) {}

  void run(const VisitWrittenGame& visit) {
    while (!rest_.empty()) {
      visit(readTree());
      take(rest_.find_first_not_of(" \t\n"));
    }
  }

 private:
  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    line_ += static_cast<int>(std::ranges::count(taken, '\n'));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view takeValue() {
    std::size_t end = 1;
    while (end < rest_.size() && rest_[end] != ']') end += rest_[end] == '\\' ? 2 : 1;
    return take(end + 1).substr(1, end - 1);
  }

  /// The main line takes the first branch each time, so it ends at the first ).
  WrittenGame readTree() {
    SgfGame game;
    std::string_view property;
    bool inMainLine = true;
    for (int depth = 0; !rest_.empty();) {
      if (rest_[0] == '(') {
        ++depth;
      } else if (rest_[0] == ')') {
        inMainLine = false;
        --depth;
      }
      if (rest_[0] == '[' && depth > 0 && !property.empty()) {
        const std::string_view value = takeValue();
        if (inMainLine && !rest_.empty()) game.add(property, value, line_);
      } else if (kCapitals.find(rest_[0]) != std::string_view::npos && depth > 0) {
        property = take(rest_.find_first_not_of(kCapitals));
      } else if (depth < 0 ||
                 std::string_view("(); \t\n").find(rest_[0]) == std::string_view::npos) {
        game.fail(line_, inQuotes(rest_.substr(0, rest_.find_first_of(" \n"))) + " is not SGF");
        take(rest_.find("\n(;"));
        return game.finish();
      } else if (take(1) == ")" && depth == 0) {
        return game.finish();
      }
    }
    game.fail(line_, "this SGF ends before its last )");
    return game.finish();
  }

  std::string_view rest_;
  int line_ = 1;
};

}  // namespace

bool isSgf(std::string_view text) {
  for (const char letter : {'(', ';'}) {
    text = trimmed(text);
    if (!text.starts_with(letter)) return false;
    text.remove_prefix(1);
  }
  const std::size_t end = text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ; \t\n");
  return end != std::string_view::npos && text[end] == '[';
}

void splitSgfIntoGames(std::string_view text, const VisitWrittenGame& visit) {
  SgfSplitter(text).run(visit);
}

}  // namespace btz
