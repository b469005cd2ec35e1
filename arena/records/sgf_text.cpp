#include "arena/records/sgf_text.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include <fmt/format.h>

#include "arena/records/pgn.h"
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

struct SgfProperty {
  std::string_view name;
  std::string_view value;
  int line;
};

/// Collects the nodes of one game's tree.
class SgfGame {
 public:
  /// At a ( inside the game's own; `rest` follows it. The first branch at a place continues its
  /// line, and the others are variations.
  void openBranch(std::string_view rest, int line) {
    endNode();
    Branch& parent = branches_.back();
    const bool first = !parent.fork;
    const std::size_t fork = parent.fork.value_or(current().moves.size());
    parent.fork = fork;
    const bool tooDeep = !first && variations_.size() == kDeepestSideLine;
    // It cannot be told from its line any more, so that whole line is not read.
    if (tooDeep) variations_.back().fault = kTooDeep;
    branches_.push_back({.isVariation = !first && !tooDeep});
    if (!branches_.back().isVariation) return;
    const bool goesOn = current().moves.size() == fork;
    variations_.push_back(
        {.after = goesOn ? fork : fork + 1, .goesOn = goesOn, .text = rest, .line = line});
  }

  /// At its ), which `rest` begins with.
  void closeBranch(std::string_view rest) {
    endNode();
    const bool isVariation = branches_.back().isVariation;
    branches_.pop_back();
    if (!isVariation) return;
    WrittenVariation variation = std::move(variations_.back());
    variations_.pop_back();
    variation.text.remove_suffix(rest.size());
    sortVariations(variation);
    current().variations.push_back(std::move(variation));
  }

  void add(const SgfProperty& property) { node_.push_back(property); }

  /// A node's move comes before what is said about it, wherever that is written.
  void endNode() {
    std::ranges::stable_partition(node_, isMove);
    for (const SgfProperty& property : std::exchange(node_, {})) {
      if (game_.fault.empty()) read(property);
    }
  }

  void fail(int line, std::string_view cause) {
    if (game_.fault.empty()) game_.fault = fmt::format("line {}: {}", line, cause);
  }

  /// Our White is whoever moves first.
  const WrittenGame& finish() {
    game_.numbered = true;
    sortVariations(game_);
    if (result_.starts_with("W+") || result_.starts_with("B+")) {
      game_.result = result_[0] == firstColour_ ? Result::WhiteWins : Result::BlackWins;
      if (result_.substr(2).starts_with('T')) game_.addHeader("Termination", "time forfeit");
      if (result_.substr(2).starts_with('F')) game_.addHeader("Termination", "forfeit");
    }
    if (result_ == "0" || result_ == "Draw") game_.result = Result::Draw;
    for (auto& [name, value] : game_.headers) {
      if (firstColour_ == 'B' && (name == "White" || name == "Black"))
        name = name == "White" ? "Black" : "White";
    }
    return game_;
  }

 private:
  /// An open parenthesis.
  struct Branch {
    bool isVariation = false;
    /// The moves of its line before its own branches.
    std::optional<std::size_t> fork;
  };

  static bool isMove(const SgfProperty& property) {
    return property.name == "W" || property.name == "B";
  }

  /// SGF has the last fork's first.
  static void sortVariations(WrittenLine& line) {
    std::ranges::stable_sort(line.variations, {}, &WrittenVariation::after);
  }

  WrittenLine& current() {
    if (variations_.empty()) return game_;
    return variations_.back();
  }

  void read(const SgfProperty& property) {
    const auto& [name, value, line] = property;
    if (isMove(property)) {
      readMove(property);
    } else if (name == "C" || name == "N" || name == "GC") {
      current().addComment(unescapedSgf(value));
    } else if (const std::string_view mark = markOf(property); !mark.empty()) {
      current().addMark(mark);
    } else if (name == "AW" || name == "AB" || name == "AE") {
      const char* cause = "SGF that sets up a position is not read: use PGN with a FEN header";
      if (variations_.empty()) {
        fail(line, cause);
      } else {
        variations_.back().fault = cause;
      }
    } else if (variations_.empty()) {
      readHeader(property);
    }
  }

  void readHeader(const SgfProperty& property) {
    static const std::map<std::string_view, std::string_view> kHeaders{
        {"GM", "Variant"}, {"EV", "Event"}, {"DT", "Date"}, {"PC", "Site"},
        {"RO", "Round"},   {"PW", "White"}, {"PB", "Black"}};
    const auto& [name, value, line] = property;
    if (name == "GM") standard_ = parseInteger(value).has_value();
    if (name == "RE") result_ = value;
    if (name == "SZ") game_.addHeader("Size", joined(split(value, ':'), "x"));
    if (kHeaders.contains(name)) game_.addHeader(kHeaders.at(name), unescapedSgf(value));
  }

  void readMove(const SgfProperty& property) {
    const std::string_view text = trimmed(property.value);
    const bool resigns = endingIn(text) == GameEnding::MoverResigns;
    if (variations_.empty()) {
      if (game_.moves.empty()) firstColour_ = property.name[0];
      game_.resigned = resigns;
    } else if (resigns) {
      current().addComment(text);
    }
    if (!resigns) current().addMove({.text = asOurs(text), .line = property.line});
  }

  /// The standard's games have spellings of their own.
  std::string_view asOurs(std::string_view move) {
    if (move.empty()) return "pass";
    if (move == "swap-pieces") return "swap";
    const auto isFile = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    if (!standard_ || move.size() != 2 || !std::ranges::all_of(move, isFile)) return move;
    if (move == "tt" || move == "pa") return "pass";
    return spellings_.emplace_back(fmt::format("{}{}", move[0], move[1] - 'a' + 1));
  }

  /// PGN's mark for it, or empty.
  [[nodiscard]] std::string_view markOf(const SgfProperty& property) const {
    // Each plain, and stressed.
    static const std::map<std::string_view, std::array<std::string_view, 2>> kMarks{
        {"TE", {"!", "!!"}},    {"BM", {"?", "??"}},    {"IT", {"!?", "!?"}},
        {"DO", {"?!", "?!"}},   {"DM", {"$10", "$10"}}, {"UC", {"$13", "$13"}},
        {"GW", {"$16", "$18"}}, {"GB", {"$17", "$19"}}};
    std::string_view name = property.name;
    if (firstColour_ == 'B' && (name == "GW" || name == "GB")) name = name == "GW" ? "GB" : "GW";
    return kMarks.contains(name) ? kMarks.at(name)[property.value == "2" ? 1 : 0] : "";
  }

  WrittenGame game_;
  std::vector<Branch> branches_ = std::vector<Branch>(1);
  /// Those that are open, each inside the one before.
  std::vector<WrittenVariation> variations_;
  std::vector<SgfProperty> node_;
  std::deque<std::string> spellings_;
  std::string_view result_;
  char firstColour_ = 'W';
  /// The game has a number.
  bool standard_ = false;
};

class SgfSplitter {
 public:
  explicit SgfSplitter(std::string_view text) : rest_(text) {}

  void run(const VisitWrittenGame& visit) {
    while (!rest_.empty()) {
      SgfGame game;
      readTree(game);
      visit(game.finish());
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

  void readTree(SgfGame& game) {
    std::string_view property;
    int depth = 0;
    while (!rest_.empty()) {
      const char letter = rest_[0];
      if (letter == '[' && depth > 0 && !property.empty()) {
        const std::string_view value = takeValue();
        if (!rest_.empty()) game.add({.name = property, .value = value, .line = line_});
      } else if (kCapitals.find(letter) != std::string_view::npos && depth > 0) {
        property = take(rest_.find_first_not_of(kCapitals));
      } else if (letter == '(') {
        take(1);
        if (depth++ > 0) game.openBranch(rest_, line_);
      } else if (letter == ')' && depth > 1) {
        game.closeBranch(rest_);
        take(1);
        --depth;
      } else if (letter == ';' || (letter == ')' && depth == 1)) {
        game.endNode();
        if (take(1) == ")") return;
      } else if (letter == ' ' || letter == '\t' || letter == '\n') {
        take(1);
      } else {
        break;
      }
    }
    game.endNode();
    const std::string_view word = rest_.substr(0, rest_.find_first_of(" \n"));
    game.fail(line_,
              word.empty() ? "this SGF ends before its last )" : inQuotes(word) + " is not SGF");
    take(rest_.find("\n(;"));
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

bool hasSgfNumber(std::string_view game, long long number) {
  static const std::map<std::string_view, long long> kNumbers{
      {"go", 1},      {"othello", 2},          {"reversi", 2},         {"chess", 3},  {"gomoku", 4},
      {"renju", 4},   {"nine-mens-morris", 5}, {"lines-of-action", 9}, {"ataxx", 10}, {"hex", 11},
      {"jungle", 12}, {"neutron", 13},         {"amazons", 18},        {"twixt", 21}};
  return std::ranges::any_of(kNumbers, [&](const auto& entry) {
    // Also with its size, as in hex-11.
    return entry.second == number && game.starts_with(entry.first) &&
           game.find_first_not_of("0123456789x-", entry.first.size()) == std::string_view::npos;
  });
}

void splitSgfIntoGames(std::string_view text, const VisitWrittenGame& visit) {
  SgfSplitter(text).run(visit);
}

}  // namespace btz
