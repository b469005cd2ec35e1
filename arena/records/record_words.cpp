#include "arena/records/record_words.h"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/system/text_file.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

bool isAsciiDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool isAsciiAlnum(unsigned char letter) { return letter < 128 && std::isalnum(letter) != 0; }

bool hasDigit(std::string_view text) { return std::ranges::any_of(text, isAsciiDigit); }

bool holdsText(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::size_t endOfWord(std::string_view text, std::size_t from) {
  while (from < text.size() && !separatesWords(text[from])) ++from;
  return from;
}

std::string_view withoutMoveNumber(std::string_view word) {
  return word.substr(moveNumberIn(word).size());
}

bool isAddress(std::string_view word) {
  return holdsText(word, "://") || holdsText(word, "@") || word.starts_with("www.") ||
         (holdsText(word, "/") && word.find('.') < word.find('/') && !isAsciiDigit(word[0]));
}

/// It has a year, or is like 5/1/24.
bool isDate(std::string_view word) {
  std::string shape(word);
  std::ranges::replace_if(shape, isAsciiDigit, '0');
  const bool year = shape.starts_with("0000") && (word.starts_with("19") || word.starts_with("20"));
  return year || std::ranges::any_of("/.-", [&](char sign) {
           return std::ranges::count(shape, sign) == 2 && shape.starts_with('0') &&
                  holdsText(shape, std::string{sign, '0', '0'});
         });
}

bool isProse(std::string_view word) { return !endingIn(word) && (hasLetter(word) || isDate(word)); }

/// What stands before the moves or the FEN of a line.
struct Preamble {
  /// Up to the end of its last word, or of the first word that ends in a colon.
  std::string_view text;
  /// A colon, "=", move 1 or a FEN sets it off from what follows.
  bool setOff = false;
  bool wholeLine = true;
};

Preamble preambleOf(std::string_view line) {
  Preamble preamble;
  std::string_view toColon;
  for (std::string_view rest = line;;) {
    const std::string_view word = takeWord(rest);
    if (word.empty()) return preamble;
    const std::size_t end = line.size() - rest.size();
    std::string_view afterNumber = rest;
    const bool fen = !fenAtStartOf(line.substr(end - word.size())).empty();
    const bool move = isMoveText(withoutMoveNumber(word));
    const bool moveOne =
        move ? moveNumberIn(word) == "1." : word == "1." && isMoveText(takeWord(afterNumber));
    if (fen || move || moveOne) {
      const bool colon = !fen && !moveOne && !toColon.empty();
      return {.text = colon ? toColon : preamble.text,
              .setOff = fen || moveOne || colon,
              .wholeLine = false};
    }
    preamble.text = line.substr(0, end);
    if (word.ends_with(':') || word == "=") toColon = preamble.text;
  }
}

template <class Test>
bool anyWord(std::string_view text, const Test& test) {
  for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
    if (test(word)) return true;
  }
  return false;
}

}  // namespace

bool separatesWords(char letter) {
  return std::string_view(" \t\n\f\v,;{()[]$\"'").find(letter) != std::string_view::npos;
}

std::string_view takeWord(std::string_view& text) {
  while (!text.empty() && separatesWords(text[0])) text.remove_prefix(1);
  std::size_t end = endOfWord(text, 0);
  if (text.starts_with("White resign") || text.starts_with("Black resign")) {
    end = endOfWord(text, end + 1);
  } else if (end > 0 && end <= 3 && isAsciiDigit(text[end - 1]) &&
             text.substr(end).starts_with(" - ")) {
    // Not the "1 - a2a3" of a list.
    const std::size_t pairEnd = endOfWord(text, end + 3);
    if (pairEnd <= end + 6 || !isAsciiDigit(text[0])) end = pairEnd;
  }
  const std::string_view word = text.substr(0, end);
  text.remove_prefix(end);
  return word;
}

std::string_view moveNumberIn(std::string_view word) {
  constexpr std::string_view kEllipsis = "…";
  std::size_t end = std::min(word.find_first_not_of(kDigits), word.size());
  if (word.substr(end).starts_with(kEllipsis)) end += kEllipsis.size();
  return word.substr(0, word.find_first_not_of('.', end));
}

std::optional<GameEnding> endingIn(std::string_view word) {
  if (word == "1-0" || word == "1:0" || word == "1–0" || word == "1 - 0" ||
      word.starts_with("Black resign")) {
    return GameEnding::WhiteWins;
  }
  if (word == "0-1" || word == "0:1" || word == "0–1" || word == "0 - 1" ||
      word.starts_with("White resign")) {
    return GameEnding::BlackWins;
  }
  if (word.size() >= 6 && lowerCase(word.substr(0, 6)) == "resign") return GameEnding::MoverResigns;
  if (word == "1/2-1/2" || word == "½-½" || word == "½–½") return GameEnding::Draw;
  if (word == "*") return GameEnding::Open;
  return std::nullopt;
}

bool isGlyph(std::string_view word) { return word == "Δ" || (!hasDigit(word) && !hasLetter(word)); }

bool isMark(std::string_view word) {
  static constexpr std::array kOfPositions{"=", "+=", "=+", "+/=", "=/+", "+/-", "-/+", "+-", "-+",
                                           "⩲", "⩱",  "±",  "∓",   "+−",  "−+",  "∞",   "Δ",  "□"};
  const std::size_t end = word.find_first_not_of("!?");
  if (end == std::string_view::npos) return !word.empty();
  return std::ranges::count(kOfPositions, word.substr(end)) > 0;
}

std::string_view markAtEndOf(std::string_view move) {
  const auto last = std::ranges::find_if(move.rbegin(), move.rend(), isAsciiAlnum);
  if (last == move.rend()) return {};
  const std::string_view signs = move.substr(move.rend() - last);
  if (isMark(signs)) return signs;
  // Without the sign of a check or a capture.
  const std::string_view mark = signs.substr(std::min(signs.find_first_of("!?"), signs.size()));
  return mark.substr(0, mark.find_first_not_of("!?"));
}

std::vector<std::string_view> joinedMoves(const Game* custom, std::string_view word) {
  constexpr std::size_t kLongestMove = 8;
  // An x would pass for the sign of a capture, and 7x6 for two moves.
  const auto fits = [](char letter) {
    return (isAsciiAlnum(letter) && letter != 'x') || letter == '!' || letter == '?';
  };
  if ((custom == nullptr && word.size() < 8) || !std::ranges::all_of(word, fits)) return {};
  const auto isMove = [&](std::string_view part) {
    if (!isAsciiAlnum(part[0])) return false;
    if (custom != nullptr) return spellsMove(*custom, part);
    const bool twoSquares = part.size() >= 4 && isAsciiDigit(part[1]) && hasLetter(part.substr(2));
    return twoSquares && isMoveText(part);
  };
  // For each place, the shortest move there after which the rest is moves too: a1 may begin a10.
  std::vector<std::uint8_t> lengths(word.size());
  for (std::size_t at = word.size(); at-- > 0;) {
    const std::size_t longest = std::min(kLongestMove, word.size() - at);
    for (std::size_t length = 1; length <= longest && lengths[at] == 0; ++length) {
      const bool restFits = at + length == word.size() || lengths[at + length] > 0;
      if (restFits && isMove(word.substr(at, length))) lengths[at] = length;
    }
  }
  std::vector<std::string_view> moves;
  for (std::size_t at = 0; at < word.size() && lengths[at] > 0; at += lengths[at])
    moves.push_back(word.substr(at, lengths[at]));
  return moves;
}

bool resemblesMove(std::string_view word) {
  const std::size_t digit = word.find_first_of(kDigits);
  if (word.size() > 12 || digit == 0 || digit > 3) return isMoveText(word);
  const std::size_t last = word.find_last_not_of(kDigits);
  const bool twoSquares = last > digit && last + 1 < word.size() && hasLetter(word.substr(digit));
  return twoSquares || isMoveText(word.substr(digit - 1, 2));
}

std::string_view firstOfMoves(std::string_view text) {
  std::string_view first;
  long long lead = 0;
  for (std::string_view word = takeWord(text); !word.empty(); word = takeWord(text)) {
    const std::string_view move = withoutMoveNumber(word);
    if (resemblesMove(move)) {
      if (first.empty()) first = move;
      ++lead;
    } else if (isProse(word)) {
      --lead;
    }
  }
  return lead > 0 ? first : std::string_view();
}

std::string_view fenAtStartOf(std::string_view line) {
  std::string_view rest = line;
  const std::string_view ranks = takeWord(rest);
  const auto slashes = std::ranges::count(ranks, '/');
  const auto inRanks = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '/' || letter == '*';
  };
  if (slashes == 0 || !std::ranges::all_of(ranks, inRanks)) return {};

  std::size_t end = line.size() - rest.size();
  int fields = 0;
  // Not by `takeWord`, for which "1 - 0" is a result.
  for (; line.substr(end).starts_with(' ') || line.substr(end).starts_with('\t'); ++fields) {
    const std::size_t start = std::min(line.find_first_not_of(" \t", end), line.size());
    const std::string_view field = line.substr(start, endOfWord(line, start) - start);
    // After the side and two more, or before a string, "c1" is an opcode of EPD.
    const bool square = field.size() <= 3 && fields < 3 && isMoveText(field) &&
                        !line.substr(start + field.size()).starts_with(" \"");
    const bool fits =
        fields == 0 ? field.size() == 1 : field == "-" || parseInteger(field) || square;
    if (!fits) break;
    end = start + field.size();
  }
  const bool side = fields > 0 && hasLetter(takeWord(rest));
  return slashes >= 3 || side ? line.substr(0, end) : std::string_view();
}

std::string_view titleAtStartOf(std::string_view line) {
  const auto [text, setOff, wholeLine] = preambleOf(line);
  if (!anyWord(text, isProse)) return {};
  const std::string_view title = wholeLine ? line : text;
  const auto slip = [](std::string_view word) { return resemblesMove(withoutMoveNumber(word)); };
  // A slip in the first move must not pass for a part of the title.
  const std::string_view lastWord = text.substr(text.find_last_of(" \t,") + 1);
  if (!wholeLine && !setOff && slip(lastWord)) return {};
  if (namesGame(text)) return title;

  std::string_view rest = text;
  const std::string_view first = takeWord(rest);
  const bool ofMoves = endingIn(first) || moveNumberIn(first).ends_with('.') || anyWord(text, slip);
  return !ofMoves && (wholeLine || setOff) ? title : std::string_view();
}

bool namesGame(std::string_view title) {
  const std::string lower = lowerCase(title);
  const std::string_view letters =
      std::string_view(lower).substr(std::min(lower.find_first_not_of(" \t*=-_\""), lower.size()));
  const bool counted =
      std::ranges::any_of(std::array{"#", "game", "round", "match", "opening"},
                          [&](const char* word) { return letters.starts_with(word); });
  return (counted && hasDigit(lower)) || anyWord(lower, [](std::string_view word) {
           return word == "vs" || word == "vs." || isAddress(word) || isDate(word);
         });
}

}  // namespace btz
