#include "arena/records/record_notes.h"

#include "base/text.h"

namespace btz {
namespace {

std::string commentAfter(const GameRecord& record, std::size_t plies) {
  const auto found = record.comments.find(plies);
  return found != record.comments.end() ? lowerCase(found->second) : "";
}

/// Looks for the words that PGN's standard, match programs and game sites use. It errs towards yes,
/// which only leaves one game out of training.
bool tellsOfForfeit(std::string text) {
  constexpr std::array kStems{"abandon", "crash",      "disconnect", "emergency", "flag", "forfeit",
                              "illegal", "infraction", "outoftime",  "stall",     "time"};
  std::ranges::replace_if(text, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  const auto says = [&](const char* stem) {
    return (' ' + text).find(std::string(" ") + stem) != std::string::npos;
  };
  return text == "death" || (!says("resign") && std::ranges::any_of(kStems, says));
}

}  // namespace

bool isFromBook(const GameRecord& record, std::size_t ply) {
  const std::string comment = commentAfter(record, ply + 1);
  // "book move" and "book 0s" too, but no sentence that begins so.
  const std::vector<std::string> mark = words(comment.substr(0, comment.find_first_of(",|")));
  return !mark.empty() && mark.size() <= 2 && mark[0] == "book";
}

bool isForfeit(const Game& game, const GameRecord& record) {
  const Position& last = record.line.position();
  if (game.isOver(last)) return false;
  const auto isSaid = [](const auto& header) {
    return lowerCase(header.first) == "termination" && tellsOfForfeit(lowerCase(header.second));
  };
  if (std::ranges::any_of(record.headers, isSaid) ||
      tellsOfForfeit(commentAfter(record, record.line.actions().size())))
    return true;
  const Outlook outlook = game.outlook(last);
  return outlook.decided() && record.result != Result::Unfinished &&
         verdictOf(record.result, last.mover) != outlook.verdict;
}

}  // namespace btz
