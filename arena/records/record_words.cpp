#include "arena/records/record_words.h"

#include <array>
#include <cctype>

#include "base/system/text_file.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

bool isDigit(char letter) { return letter >= '0' && letter <= '9'; }

bool isAlphanumeric(unsigned char letter) { return letter < 128 && std::isalnum(letter) != 0; }

bool isAmong(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::size_t endOfWord(std::string_view text, std::size_t from) {
  while (from < text.size() && separatorAt(text.substr(from)) == 0) ++from;
  return from;
}

/// It begins with a year, or is like 5/1/24.
bool isDate(std::string_view word) {
  std::string shape(word);
  std::ranges::replace_if(shape, isDigit, '0');
  const bool year = shape.starts_with("0000") && isAmong(word.substr(0, 2), {"19", "20"});
  const bool endsInYear = shape.starts_with('0') && shape.ends_with("00");
  std::erase(shape, '0');
  return year || (endsInYear && isAmong(shape, {"//", "..", "--"}));
}

bool isAddress(std::string_view word) {
  const std::size_t slash = word.find('/');
  return word.find('@') != std::string_view::npos || word.starts_with("www.") ||
         (slash != std::string_view::npos && word.find_first_of(".:") < slash && !isDigit(word[0]));
}

}  // namespace

std::size_t separatorAt(std::string_view text) {
  // In a file that is not UTF-8, a no-break space has become this.
  if (text.starts_with(kUndecodable)) return kUndecodable.size();
  return text.substr(0, 1).find_first_of(" \t\n\f\v,;{()[]$\"'") == 0 ? 1 : 0;
}

std::string_view takeWord(std::string_view& text) {
  while (const std::size_t size = separatorAt(text)) text.remove_prefix(size);
  std::size_t end = endOfWord(text, 0);
  if (text.starts_with("White resign") || text.starts_with("Black resign")) {
    end = endOfWord(text, end + 1);
  } else if (isAmong(text.substr(end, 3), {" - ", kUndecodable}) && isDigit(text[end - 1])) {
    const std::size_t pairEnd = endOfWord(text, end + 3);
    // Not the "1 - a2a3" of a numbered list.
    const std::size_t squareSize = end - moveNumberIn(text).size();
    if (squareSize == 2 || squareSize == 3 || endingIn(text.substr(0, pairEnd))) end = pairEnd;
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

std::optional<Result> endingIn(std::string_view word) {
  const bool score = word.size() > 2 &&
                     isAmong(word.substr(1, word.size() - 2), {"-", ":", "–", " - ", kUndecodable});
  if ((score && word[0] == '1' && word.back() == '0') || word.starts_with("Black resign"))
    return Result::WhiteWins;
  if ((score && word[0] == '0' && word.back() == '1') || word.starts_with("White resign"))
    return Result::BlackWins;
  if (isAmong(word, {"1/2-1/2", "½-½", "½–½"})) return Result::Draw;
  return word == "*" || isResignation(word) ? std::optional(Result::Unfinished) : std::nullopt;
}

bool isResignation(std::string_view word) { return lowerCase(word.substr(0, 6)) == "resign"; }

bool isMark(std::string_view word) {
  if (word.starts_with('$')) return word.size() > 1;
  const std::size_t end = word.find_first_not_of("!?");
  if (end == std::string_view::npos) return !word.empty();
  return isAmong(word.substr(end), {"=", "+=", "=+", "+/=", "=/+", "+/-", "-/+", "+-", "-+", "⩲",
                                    "⩱", "±", "∓", "+−", "−+", "∞", "Δ", "□"});
}

std::string_view markAtEndOf(std::string_view move) {
  const auto last = std::ranges::find_if(move.rbegin(), move.rend(), isAlphanumeric);
  const std::string_view signs = move.substr(move.rend() - last);
  if (isMark(signs)) return signs;
  // The sign of a check or a capture is no mark.
  const std::string_view mark = signs.substr(std::min(signs.find_first_of("!?"), signs.size()));
  return mark.substr(0, mark.find_first_not_of("!?"));
}

std::vector<std::string_view> movesInWord(const Game& game, std::string_view word) {
  constexpr std::size_t kLongestMove = 8;
  const auto isMove = [&](std::string_view text) {
    return game.spec().shortMoves ? isMoveText(text) : spellsMove(game, text);
  };
  if (endingIn(word)) return {};
  if (isMove(word)) return {word};
  // Or 7x6, 1-3 and 1:30 would pass for two moves with the sign of a capture.
  if (word.find_first_of("x-:*") != std::string_view::npos) return {};
  std::vector<std::string_view> moves;
  while (!word.empty()) {
    // The longest that fits, since a1 may begin a10.
    std::string_view move = word.substr(0, kLongestMove);
    while (!move.empty() && !isMove(move)) move.remove_suffix(1);
    if (move.empty()) return {};
    moves.push_back(move);
    word.remove_prefix(move.size());
  }
  return moves;
}

bool resemblesMove(std::string_view word) {
  const std::size_t digit = word.find_first_of(kDigits);
  // It may be joined moves.
  if (word.size() > 12) return isMoveText(word.substr(0, 4));
  if (digit == 0 || digit > 3) return isMoveText(word);
  const std::size_t last = word.find_last_not_of(kDigits);
  const bool twoSquares = last > digit && last + 1 < word.size() && hasLetter(word.substr(digit));
  return twoSquares || isMoveText(word.substr(digit - 1, 2));
}

bool isProse(std::string_view word) { return !endingIn(word) && (hasLetter(word) || isDate(word)); }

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
  const std::string_view ranks = line.substr(0, endOfWord(line, 0));
  if (ranks.size() == 8 && lowerCase(ranks) == "startpos") return ranks;
  const auto slashes = std::ranges::count(ranks, '/');
  const auto fits = [](char c) { return isAlphanumeric(c) || c == '/' || c == '*'; };
  if (slashes == 0 || !std::ranges::all_of(ranks, fits)) return {};

  std::size_t end = ranks.size();
  bool side = false;
  for (int fields = 0;; ++fields) {
    const std::size_t start = std::min(line.find_first_not_of(" \t", end), line.size());
    const std::string_view field = line.substr(start, endOfWord(line, start) - start);
    // After the side and two more fields, or before a string, "c1" is an opcode of EPD.
    const bool square = field.size() <= 3 && fields < 3 && isMoveText(field) &&
                        !line.substr(start + field.size()).starts_with(" \"");
    if (fields == 0 ? field.size() != 1 : field != "-" && !parseInteger(field) && !square) break;
    if (fields == 0) side = hasLetter(field);
    end = start + field.size();
  }
  return slashes >= 3 || side ? line.substr(0, end) : std::string_view();
}

bool namesGame(std::string_view title) {
  constexpr std::size_t kLongestTitle = 300;
  const std::string lower = lowerCase(title.substr(0, kLongestTitle));
  std::string_view rest = lower;
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t*=-_\""), rest.size()));
  for (const char* counted : {"#", "game", "round", "match", "opening"}) {
    if (rest.starts_with(counted) && std::ranges::any_of(rest, isDigit)) return true;
  }
  for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
    if (word == "vs" || word == "vs." || isAddress(word) || isDate(word)) return true;
  }
  return false;
}

}  // namespace btz
