#include "arena/analysis/player_summary.h"

#include <set>

#include "arena/records/record_notes.h"
#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::size_t kWorstMoves = 10;
constexpr std::size_t kMostNamesShown = 10;

std::string nameList(const std::set<std::string>& names) {
  std::vector<std::string> shown;
  for (const std::string& name : names) {
    if (shown.size() < kMostNamesShown) shown.push_back(inQuotes(name));
  }
  if (names.size() > shown.size())
    shown.push_back(fmt::format("and {} more", names.size() - shown.size()));
  return joined(shown, ", ");
}

void addSide(const ReviewedGame& game, Side side, PlayerSummary& summary) {
  const Result result = game.read.record.result;
  ++summary.games;
  if (result == Result::Draw) ++summary.draws;
  if (const std::optional<Side> winner = winnerOf(result))
    ++(winner == side ? summary.wins : summary.losses);

  for (std::size_t ply = 0; ply < game.review.moves.size(); ++ply) {
    const ReviewedMove& move = game.review.moves[ply];
    if (move.mover != side || isFromBook(game.read.record, ply)) continue;
    summary.moves.add(move);
    if (move.judgement != Judgement::Sound) summary.worst.push_back({.game = &game, .ply = ply});
  }
  std::ranges::stable_sort(summary.worst, std::greater(),
                           [](const GameMove& one) { return one.move().loss; });
  summary.worst.resize(std::min(summary.worst.size(), kWorstMoves));
}

}  // namespace

std::string playerName(const GameRecord& record, Side side) {
  for (const auto& [key, value] : record.headers) {
    const std::string_view name = trimmed(value);
    if (lowerCase(key) == lowerCase(nameOf(side)) && !name.empty() && name != "?")
      return std::string(name);
  }
  return nameOf(side);
}

std::string playerMeant(std::span<const ReviewedGame> games, const std::string& text) {
  std::set<std::string> names;
  for (const ReviewedGame& game : games) {
    for (const Side side : {Side::White, Side::Black})
      names.insert(playerName(game.read.record, side));
  }
  if (names.contains(text)) return text;

  const std::string wanted = lowerCase(trimmed(text));
  std::set<std::string> whole;
  std::set<std::string> inPart;
  for (const std::string& name : names) {
    if (lowerCase(name) == wanted) whole.insert(name);
    if (lowerCase(name).find(wanted) != std::string::npos) inPart.insert(name);
  }
  const std::set<std::string>& fitting = whole.empty() ? inPart : whole;
  if (fitting.size() == 1) return *fitting.begin();
  if (fitting.empty())
    throw InputError("no player is called {}; there are {}", inQuotes(text), nameList(names));
  throw InputError("{} could be any of {}", inQuotes(text), nameList(fitting));
}

int GameMove::number() const { return moveNumbers(game->read.game, game->read.record.line)[ply]; }

Position GameMove::before() const {
  return positionsOf(game->read.game, game->read.record.line)[ply];
}

std::vector<PlayerSummary> playerSummaries(std::span<const ReviewedGame> games) {
  std::map<std::string, PlayerSummary> byName;
  for (const ReviewedGame& game : games) {
    for (const Side side : {Side::White, Side::Black})
      addSide(game, side, byName[playerName(game.read.record, side)]);
  }
  std::vector<PlayerSummary> summaries;
  for (auto& [name, summary] : byName) {
    summary.name = name;
    summaries.push_back(std::move(summary));
  }
  std::ranges::stable_sort(summaries, std::greater(), &PlayerSummary::games);
  return summaries;
}

}  // namespace btz
