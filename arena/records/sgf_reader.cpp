// The Smart Game Format, with moves written as we write them: (;GM[Breakthrough];W[d2-d3]).
#include <array>
#include <deque>

#include <fmt/format.h>

#include "arena/records/record_syntax.h"
#include "arena/records/record_words.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::string_view kCapitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Reads one game's tree off a text.
class SgfReader {
 public:
  explicit SgfReader(TextCursor& text) : text_(text) {}

  /// Our White is whoever moves first.
  const WrittenGame& read() {
    readBranches();
    game_.bare = false;
    game_.tokens = std::move(lines_[0].variation.inner);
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
  using enum RecordToken::Kind;
  /// Its name and its value.
  using Property = std::pair<std::string_view, std::string_view>;

  /// An open parenthesis. The first branch in it continues its line, and the others are variations.
  struct Branch {
    bool isVariation = false;
    /// The number of its line's moves before those branches.
    std::optional<std::size_t> fork;
  };

  struct OpenLine {
    RecordToken variation;
    /// Where its moves are among its tokens.
    std::vector<std::size_t> moves;
  };

  bool skip(char letter) {
    text_.take(text_.rest.find_first_not_of(" \t\n"));
    return text_.rest.starts_with(letter) && !text_.take(1).empty();
  }

  void add(RecordToken::Kind kind, std::string_view text) {
    auto& [variation, moves] = lines_.back();
    if (kind == Move) moves.push_back(variation.inner.size());
    variation.inner.push_back({.kind = kind, .line = text_.line, .text = text});
  }

  void readBranches() {
    std::vector<Branch> branches(skip('(') ? 1 : 0);
    while (!branches.empty()) {
      if (skip('(')) {
        branches.push_back({.isVariation = openBranch(branches.back().fork)});
      } else if (skip(')')) {
        const bool isVariation = branches.back().isVariation;
        branches.pop_back();
        if (branches.empty()) return;
        if (isVariation) closeVariation(branches.back().fork.value_or(0));
      } else if (!skip(';') && !readNode()) {
        break;
      }
    }
    const std::string_view word = text_.rest.substr(0, text_.rest.find_first_of(" \n"));
    lines_.resize(1);
    add(Fault, texts_.emplace_back(word.empty() ? "this SGF ends before its last )"
                                                : inQuotes(word) + " is not SGF"));
    text_.take(text_.rest.find("\n(;"));
  }

  /// `fork` is that of the branch around it. Returns whether it is a variation.
  bool openBranch(std::optional<std::size_t>& fork) {
    const bool isVariation = fork && lines_.size() <= kDeepestSideLine;
    if (isVariation) {
      lines_.push_back({{.kind = Variation, .line = text_.line, .text = text_.rest}});
    } else if (fork) {
      add(Fault, kTooDeep);
    } else {
      fork = lines_.back().moves.size();
    }
    return isVariation;
  }

  /// It takes the place of the first move after the fork, or goes on where its line stops.
  void closeVariation(std::size_t fork) {
    RecordToken closed = std::move(lines_.back().variation);
    lines_.pop_back();
    closed.text.remove_suffix(text_.rest.size() + 1);
    auto& [line, moves] = lines_.back();
    (fork < moves.size() ? line.inner[moves[fork]] : line).inner.push_back(std::move(closed));
  }

  /// Returns false if no property follows.
  bool readNode() {
    const std::string_view& rest = text_.rest;
    const std::size_t size = rest.size();
    std::vector<Property> node;
    for (std::string_view name; !(name = text_.take(rest.find_first_not_of(kCapitals))).empty();) {
      while (skip('[')) {
        std::string& value = texts_.emplace_back();
        while (!rest.empty() && rest[0] != ']') value += text_.take(rest[0] == '\\' ? 2 : 1).back();
        if (skip(']')) node.emplace_back(name, value);
      }
    }
    // A node's move comes before what is said about it, wherever that is written.
    std::ranges::stable_partition(node,
                                  [](Property p) { return p.first == "W" || p.first == "B"; });
    for (const auto& [name, value] : node) readProperty(name, value);
    return rest.size() < size;
  }

  void readProperty(std::string_view name, std::string_view value) {
    static const std::map<std::string_view, std::string_view> kHeaders{
        {"GM", "Variant"}, {"SZ", "Size"},  {"EV", "Event"}, {"DT", "Date"},
        {"PC", "Site"},    {"RO", "Round"}, {"PW", "White"}, {"PB", "Black"}};
    // PGN's marks for them, plain and stressed.
    static const std::map<std::string_view, std::array<std::string_view, 2>> kMarks{
        {"TE", {"!", "!!"}},    {"BM", {"?", "??"}},    {"IT", {"!?", "!?"}},
        {"DO", {"?!", "?!"}},   {"DM", {"$10", "$10"}}, {"UC", {"$13", "$13"}},
        {"GW", {"$16", "$18"}}, {"GB", {"$17", "$19"}}};
    if (firstColour_ == 'B' && (name == "GW" || name == "GB")) name = name == "GW" ? "GB" : "GW";
    if (name == "W" || name == "B") {
      readMove(name[0], trimmed(value));
    } else if (name == "C" || name == "N" || name == "GC") {
      add(Comment, value);
    } else if (kMarks.contains(name)) {
      add(Mark, kMarks.at(name)[value == "2" ? 1 : 0]);
    } else if (name == "AW" || name == "AB" || name == "AE") {
      add(Fault, "SGF that sets up a position is not read: use PGN with a FEN header");
    } else if (lines_.size() == 1 && name == "RE") {
      result_ = value;
    } else if (lines_.size() == 1 && kHeaders.contains(name)) {
      game_.addHeader(kHeaders.at(name), name == "SZ" ? joined(split(value, ':'), "x") : value);
    }
  }

  void readMove(char colour, std::string_view move) {
    if (lines_.size() == 1) {
      if (lines_[0].moves.empty()) firstColour_ = colour;
      game_.resigned = isResignation(move);
      if (game_.resigned) return;
    }
    add(isResignation(move) ? Comment : Move, inOurSpelling(move));
  }

  /// The games that SGF knows by a number write a square as two letters.
  std::string_view inOurSpelling(std::string_view move) {
    if (move.empty()) return "pass";
    if (move == "swap-pieces") return "swap";
    const auto isFile = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    if (!parseInteger(game_.variant) || move.size() != 2 || !std::ranges::all_of(move, isFile))
      return move;
    if (move == "tt" || move == "pa") return "pass";
    return texts_.emplace_back(fmt::format("{}{}", move[0], move[1] - 'a' + 1));
  }

  TextCursor& text_;
  WrittenGame game_;
  /// The main line and the variations that are open, each inside the one before.
  std::vector<OpenLine> lines_ = std::vector<OpenLine>(1);
  /// What the tokens point into.
  std::deque<std::string> texts_;
  std::string_view result_;
  char firstColour_ = 'W';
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

void parseSgf(std::string_view text, const VisitWrittenGame& visit) {
  text = text.substr(0, text.find_last_not_of(" \t\n") + 1);
  for (TextCursor cursor{text}; !cursor.rest.empty();) visit(SgfReader(cursor).read());
}

bool hasSgfNumber(std::string_view game, long long number) {
  static const std::map<std::string_view, long long> kNumbers{
      {"go", 1},      {"othello", 2},          {"reversi", 2},         {"chess", 3},  {"gomoku", 4},
      {"renju", 4},   {"nine-mens-morris", 5}, {"lines-of-action", 9}, {"ataxx", 10}, {"hex", 11},
      {"jungle", 12}, {"neutron", 13},         {"amazons", 18},        {"twixt", 21}};
  // Also with its size, as in hex-11.
  return std::ranges::any_of(kNumbers, [&](const auto& entry) {
    return entry.second == number && game.starts_with(entry.first) &&
           game.find_first_not_of("0123456789x-", entry.first.size()) == std::string_view::npos;
  });
}

}  // namespace btz
