#include "arena/match_record.h"

#include <ctime>

#include <fmt/format.h>

#include "core/notation.h"

namespace btz {
namespace {

std::string today() {
  const std::time_t time = std::time(nullptr);
  std::tm local{};
  ::localtime_r(&time, &local);
  return fmt::format("{}.{:02}.{:02}", local.tm_year + 1900, local.tm_mon + 1, local.tm_mday);
}

/// "10+0.1", "0.01/move", or "inf" where only nodes or depth limit a move.
std::string timeControlText(const Contestant& contestant) {
  if (const auto& clock = contestant.clock) {
    return fmt::format("{:g}", clock->seconds) +
           (clock->increment > 0 ? fmt::format("+{:g}", clock->increment) : "");
  }
  const double seconds = contestant.limits.seconds;
  return seconds == kForever ? "inf" : fmt::format("{:g}/move", seconds);
}

/// In pawns, or as M and the plies to a forced end.
std::string scoreText(const Variation& score) {
  const int sign = signOf(score.outlook.verdict);
  if (sign != 0) return fmt::format("{}M{}", sign > 0 ? '+' : '-', score.outlook.plies);
  return score.centipawns == 0 ? "0.00" : fmt::format("{:+.2f}", score.centipawns / 100.0);
}

/// "+0.31/12 0.51s": the score, the depth, and the time to two digits or so.
std::string noteText(const MoveNote& note) {
  const auto decimals =
      std::ranges::count_if(std::array{0.1, 1.0, 10.0}, [&](double s) { return note.seconds < s; });
  std::string time = note.seconds < 0.0005 ? "0s" : fmt::format("{:.{}f}s", note.seconds, decimals);
  if (!note.score) return time;
  return fmt::format("{}/{} {}", scoreText(*note.score), std::max(note.depth, 1), time);
}

struct ForfeitWords {
  const char* termination;
  const char* afterSide;
};

/// By `Forfeit::Kind`.
constexpr std::array kForfeitWords{ForfeitWords{"time forfeit", " loses on time"},
                                   ForfeitWords{"illegal move", " makes an illegal move"},
                                   ForfeitWords{"abandoned", " disconnects"},
                                   ForfeitWords{"stalled connection", "'s connection stalls"}};

const ForfeitWords& wordsFor(const Forfeit& forfeit) {
  return kForfeitWords[static_cast<int>(forfeit.kind)];
}

std::string howItEnded(const Game& game, const MatchGame& played) {
  const Position& last = played.line.position();
  const std::optional<Forfeit>& forfeit = played.forfeit;
  if (!forfeit) return endingText(game, last);
  return fmt::format("{}{}{}", nameOf(last.mover), wordsFor(*forfeit).afterSide,
                     forfeit->kind == Forfeit::Kind::IllegalMove ? ": " + forfeit->cause : "");
}

}  // namespace

GameRecord matchRecord(const Game& game, const MatchGame& played, int round,
                       const std::array<RecordedPlayer, 2>& players) {
  const std::size_t plies = played.line.actions().size();
  GameRecord record{.headers = {{"Event", "btzero match"},
                                {"Site", "?"},
                                {"Date", today()},
                                {"Round", std::to_string(round)},
                                {"White", players[0].name},
                                {"Black", players[1].name},
                                {"PlyCount", std::to_string(plies)}},
                    .line = played.line,
                    .result = played.result};
  auto& headers = record.headers;
  if (played.forfeit) headers.emplace_back("Termination", wordsFor(*played.forfeit).termination);
  const std::string whiteControl = timeControlText(*players[0].contestant);
  const std::string blackControl = timeControlText(*players[1].contestant);
  if (whiteControl == blackControl) {
    headers.emplace_back("TimeControl", whiteControl);
  } else {
    headers.emplace_back("WhiteTimeControl", whiteControl);
    headers.emplace_back("BlackTimeControl", blackControl);
  }

  const std::size_t bookPlies = plies - played.notes.size();
  for (std::size_t ply = 0; ply < plies; ++ply) {
    record.comments[ply + 1] = ply < bookPlies ? "book" : noteText(played.notes[ply - bookPlies]);
  }
  std::string& last = record.comments[plies];
  last += (last.empty() ? "" : ", ") + howItEnded(game, played);
  return record;
}

}  // namespace btz
