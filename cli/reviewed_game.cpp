#include "cli/reviewed_game.h"

#include <regex>

#include <fmt/format.h>

#include "core/notation.h"

namespace btz {
namespace {

constexpr std::string_view kCommentSeparator = " | ";

struct SideSummary {
  int moves = 0;
  std::array<int, 4> byJudgement{};
  double meanLoss = 0;
};

SideSummary summaryOf(const Review& review, Side side) {
  SideSummary summary;
  for (const ReviewedMove& move : review.moves) {
    if (move.mover != side) continue;
    ++summary.byJudgement[static_cast<int>(move.judgement)];
    summary.meanLoss += (move.loss - summary.meanLoss) / ++summary.moves;
  }
  return summary;
}

/// A terminal would obey control characters.
std::string headerOf(const ReadGame& read, const std::string& name) {
  for (const auto& [key, value] : read.record.headers) {
    if (key == name) return inQuotes(value);
  }
  return name;
}

std::string standing(const ReviewedMove& move) {
  if (!move.outlook.decided()) return fmt::format("White {:.0f}%", 100 * move.value.chanceToWin());
  const char* winner = nameOf(move.outlook.won() ? move.mover : opponent(move.mover));
  const int movesLeft = move.outlook.plies / 2;
  return movesLeft == 0 ? fmt::format("{} has won", winner)
                        : fmt::format("{} wins in {}", winner, movesLeft);
}

std::string advice(const Game& game, const ReviewedMove& move) {
  if (move.judgement == Judgement::Sound) return "";
  return fmt::format("{}; {} was better", nameOf(move.judgement),
                     moveText(game, move.mover, move.best));
}

/// A comment without what an earlier review has added to it.
std::string withoutReview(std::string comment) {
  static const std::regex kOurs(
      R"(White \d+%|(White|Black) (has won|wins in \d+)|(inaccuracy|mistake|blunder); \w+ was better)");
  constexpr std::size_t kLongestOfOurs = 60;
  while (!comment.empty()) {
    const std::size_t bar = comment.rfind(kCommentSeparator);
    const bool alone = bar == std::string::npos;
    const std::string last = comment.substr(alone ? 0 : bar + kCommentSeparator.size());
    if (last.size() > kLongestOfOurs || !std::regex_match(last, kOurs)) break;
    comment.resize(alone ? 0 : bar);
  }
  return comment;
}

/// Three decimals, without the noise of a float's last bits.
double brief(double number) { return std::round(number * 1000) / 1000; }

}  // namespace

std::string reviewText(const ReadGame& read, const Review& review, std::size_t number) {
  std::string text = fmt::format("Game {}: {} against {}, {}", number, headerOf(read, "White"),
                                 headerOf(read, "Black"), read.game.name());
  if (read.record.winner) text += fmt::format(", won by {}", nameOf(*read.record.winner));
  text += read.flipped
              ? "\nThe record has the first player at the top, so its ranks are flipped here.\n"
              : "\n";
  const std::vector<int> numbers = moveNumbers(read.game, read.record.line);
  for (std::size_t ply = 0; const ReviewedMove& move : review.moves) {
    const std::string line = fmt::format(
        "{:>4}{:<4}{:<10}{:<18}{}", numbers[ply++], move.mover == Side::White ? "." : "...",
        moveText(read.game, move.mover, move.action) + markOf(move.judgement), standing(move),
        advice(read.game, move));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  if (!read.fault.empty()) text += fmt::format("The rest cannot be read: {}\n", read.fault);
  for (const Side side : {Side::White, Side::Black}) {
    const auto [moves, counts, meanLoss] = summaryOf(review, side);
    if (moves == 0) continue;
    text +=
        fmt::format("{}: inaccuracies {}, mistakes {}, blunders {}; {:.1f}% of a win lost a move\n",
                    nameOf(side), counts[1], counts[2], counts[3], 100 * meanLoss);
  }
  return text + '\n';
}

Json reviewJson(const ReadGame& read, const Review& review) {
  const Game& game = read.game;
  const auto sideJson = [](Side side) { return lowerCase(nameOf(side)); };
  Json json{{"game", game.name()},
            {"headers", Json::object()},
            {"fen", toFen(game, read.record.line.start())},
            {"winner", read.record.winner ? Json(sideJson(*read.record.winner)) : Json()},
            {"error", read.fault.empty() ? Json() : Json(read.fault)},
            {"moves", Json::array()}};
  for (const auto& [name, value] : read.record.headers) json["headers"][name] = value;
  for (const ReviewedMove& move : review.moves) {
    const bool sound = move.judgement == Judgement::Sound;
    json["moves"].push_back(
        {{"move", moveText(game, move.mover, move.action)},
         {"side", sideJson(move.mover)},
         {"white_chance", brief(move.value.chanceToWin())},
         {"wins_in", winsInJson(move.outlook)},
         {"loss", brief(move.loss)},
         {"judgement", sound ? Json() : Json(nameOf(move.judgement))},
         {"better", sound ? Json() : Json(moveText(game, move.mover, move.best))}});
  }
  for (const Side side : {Side::White, Side::Black}) {
    const auto [moves, counts, meanLoss] = summaryOf(review, side);
    json["summary"][sideJson(side)] = {{"inaccuracies", counts[1]},
                                       {"mistakes", counts[2]},
                                       {"blunders", counts[3]},
                                       {"mean_loss", brief(meanLoss)}};
  }
  return json;
}

std::string reviewPgn(const ReadGame& read, const Review& review) {
  GameRecord record = read.record;
  const auto addComment = [&](std::size_t plies, const std::string& ours) {
    std::string& comment = record.comments[plies];
    if (!ours.empty()) comment.append(comment.empty() ? "" : kCommentSeparator).append(ours);
  };
  for (std::size_t ply = 0; const ReviewedMove& move : review.moves) {
    record.marks[++ply] = markOf(move.judgement);
    record.comments[ply] = withoutReview(record.comments[ply]);
    addComment(ply, standing(move));
    addComment(ply, advice(read.game, move));
  }
  if (!read.fault.empty())
    addComment(review.moves.size(), "the rest cannot be read: " + read.fault);
  return toPgn(read.game, record);
}

}  // namespace btz
