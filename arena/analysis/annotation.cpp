#include "arena/analysis/annotation.h"

#include <fmt/format.h>

#include "core/notation.h"

namespace btz {
namespace {

constexpr std::string_view kUnreadNote = "the rest cannot be read: ";
constexpr std::string_view kDrawn = "a proven draw";
/// Where the author's mark is the one that a review would give, so that the next leaves it there.
constexpr const char* kAsMarked = ", as marked";
constexpr std::array kFaults{Judgement::Inaccuracy, Judgement::Mistake, Judgement::Blunder};

/// True for what `evaluationText` or `adviceText` could have written.
bool isOurs(const std::string& comment) {
  const std::vector<std::string> parts = split(comment, ' ');
  if (parts.size() >= 4 && comment.ends_with(" was better")) {
    const std::string verdict = joined(std::span(parts).first(parts.size() - 3), " ");
    return std::ranges::any_of(kFaults, [&](Judgement judgement) {
      const std::string name = nameOf(judgement);
      return verdict == name + ';' || verdict == name + kAsMarked + ';';
    });
  }
  std::string pattern = comment;
  if (const std::size_t number = pattern.find_first_of(kDigits); number != std::string::npos) {
    pattern.replace(number, pattern.find_first_not_of(kDigits, number) - number, "0");
  }
  return pattern == "White 0%" || pattern == "White wins in 0" || pattern == "Black wins in 0" ||
         pattern == "White has won" || pattern == "Black has won" || pattern == kDrawn;
}

/// `review` takes the place of what an earlier one has added to the comment. That a record was cut
/// short stays true, and stays last.
std::string withReview(std::string_view comment, const std::vector<std::string>& review) {
  const std::size_t note = std::min(comment.find(kUnreadNote), comment.size());
  std::vector<std::string> parts;
  for (std::string_view rest = comment.substr(0, note); !rest.empty();) {
    const std::string part(rest.substr(0, rest.find(kCommentSeparator)));
    if (!isOurs(part)) parts.push_back(part);
    rest.remove_prefix(std::min(part.size() + kCommentSeparator.size(), rest.size()));
  }
  parts.insert(parts.end(), review.begin(), review.end());
  parts.emplace_back(comment.substr(note));
  std::erase(parts, "");
  return joined(parts, kCommentSeparator);
}

/// A move's marks, without the one that an earlier review gave along with its advice.
std::vector<std::string> authorsMarks(const std::string& marks, const std::string& comment) {
  std::vector<std::string> all = words(marks);
  const auto gave = [&](Judgement judgement) {
    const std::string advice = fmt::format("{}{}; ", kCommentSeparator, nameOf(judgement));
    return all[0] == markOf(judgement) && comment.find(advice) != std::string::npos;
  };
  if (!all.empty() && std::ranges::any_of(kFaults, gave)) all.erase(all.begin());
  return all;
}

/// As against the position: $1 to $6 stand for !, ?, !!, ??, !? and ?!.
bool judgesMove(const std::string& mark) {
  return mark[0] == '!' || mark[0] == '?' || (mark.size() == 2 && mark >= "$1" && mark <= "$6");
}

}  // namespace

void SideSummary::add(const ReviewedMove& move) {
  ++byJudgement[static_cast<int>(move.judgement)];
  meanLoss += (move.loss - meanLoss) / ++moves;
}

SideSummary summaryOf(const Review& review, Side side) {
  SideSummary summary;
  for (const ReviewedMove& move : review.moves) {
    if (move.mover == side) summary.add(move);
  }
  return summary;
}

std::string evaluationText(const ReviewedMove& move) {
  if (!move.outlook.decided()) return fmt::format("White {:.0f}%", 100 * move.value.chanceToWin());
  if (move.outlook.drawn()) return std::string(kDrawn);
  const char* winner = nameOf(move.outlook.won() ? move.mover : opponent(move.mover));
  const int movesLeft = move.outlook.plies / 2;
  return movesLeft == 0 ? fmt::format("{} has won", winner)
                        : fmt::format("{} wins in {}", winner, movesLeft);
}

std::string adviceText(const Game& game, const ReviewedMove& move) {
  if (move.judgement == Judgement::Sound) return "";
  return fmt::format("{}; {} was better", nameOf(move.judgement),
                     moveText(game, move.mover, move.best));
}

std::string annotatedPgn(const ReviewedGame& reviewed) {
  const auto& [read, review, number] = reviewed;
  GameRecord record = read.record;
  for (std::size_t ply = 0; const ReviewedMove& move : review.moves) {
    std::string& comment = record.comments[++ply];
    std::vector<std::string> marks = authorsMarks(record.marks[ply], comment);
    std::string advice = adviceText(read.game, move);
    if (!advice.empty() && std::ranges::none_of(marks, judgesMove)) {
      marks.emplace(marks.begin(), markOf(move.judgement));
    } else if (!advice.empty() && marks[0] == markOf(move.judgement)) {
      advice.insert(advice.find(';'), kAsMarked);
    }
    record.marks[ply] = joined(marks, " ");
    if (marks.empty()) record.marks.erase(ply);
    comment = withReview(comment, {evaluationText(move), advice});
  }
  if (!read.fault.empty()) {
    std::string& last = record.comments[review.moves.size()];
    last.append(last.empty() ? "" : kCommentSeparator).append(kUnreadNote).append(read.fault);
  }
  return toPgn(read.game, record);
}

}  // namespace btz
