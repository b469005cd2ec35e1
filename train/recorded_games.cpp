#include "train/recorded_games.h"

#include "arena/records/record_notes.h"
#include "arena/records/record_reader.h"
#include "base/input_error.h"
#include "base/system/text_file.h"
#include "base/text.h"

namespace btz {
namespace {

/// A record often stops, without a word, where the players have seen the end.
Result resultOf(const ReadGame& read) {
  if (read.record.result != Result::Unfinished) return read.record.result;
  const Position& last = read.record.line.position();
  const Outlook outlook = read.game.outlook(last);
  if (outlook.won()) return winFor(last.mover);
  return outlook.lost() ? winFor(opponent(last.mover)) : Result::Unfinished;
}

/// As with self-play's random plies, nothing is to be learned from a book's.
Line afterBook(const ReadGame& read) {
  Line line(read.record.line.start());
  for (std::size_t ply = 0; const Action action : read.record.line.actions()) {
    line.play(read.game, action);
    if (isFromBook(read.record, ply++)) line = Line(line.position());
  }
  return line;
}

void addGame(const ReadGame& read, int number, RecordedGames& games) {
  const Result result = resultOf(read);
  Line line = afterBook(read);
  if (!read.fault.empty()) {
    if (games.broken++ == 0) games.firstFault = fmt::format("game {}, {}", number, read.fault);
  } else if (isForfeit(read.game, read.record)) {
    ++games.forfeited;
  } else if (result == Result::Unfinished || line.actions().empty()) {
    ++games.withoutResult;
  } else {
    games.games.push_back({.line = std::move(line), .result = result, .number = number});
  }
}

}  // namespace

void RecordedGame::addSamples(const Game& game, SampleBlock& samples) const {
  Sample sample{.position = line.start()};
  for (const Action action : line.actions()) {
    sample.value = forMover(valueOf(result), sample.position.mover);
    sample.policy.clear();
    sample.policy.push({.action = action, .share = 1});
    samples.add(sample);
    sample.position = game.after(sample.position, action);
  }
}

RecordedGames readRecordedGames(const std::string& file, const std::optional<Game>& game) {
  const std::string text = readText(file == "-" ? "/dev/stdin" : file, kMaxRecordBytes);
  std::map<std::string, RecordedGames> byGame;
  const auto gamesOf = [&](const Game& played) -> RecordedGames& {
    return byGame.try_emplace(played.name(), RecordedGames{.game = played}).first->second;
  };
  int count = 0;
  withOrigin(file, [&] {
    forEachGame(text, game, [&](const ReadGame& read) {
      RecordedGames& games = gamesOf(read.game);
      addGame(read, ++count, games);
    });
  });
  if (count == 0) throw InputError("{} holds no games", file);

  const auto size = [](const auto& entry) { return entry.second.games.size(); };
  RecordedGames games =
      std::move(game ? gamesOf(*game) : std::ranges::max_element(byGame, {}, size)->second);
  games.ofOtherGames = count - static_cast<int>(games.games.size()) - games.broken -
                       games.forfeited - games.withoutResult;
  if (games.games.empty()) throw InputError("{} has {}", file, describe(games));
  return games;
}

std::string describe(const RecordedGames& games) {
  std::vector<std::string> passedOver;
  if (games.ofOtherGames > 0)
    passedOver.push_back(fmt::format("{} of another board or game", games.ofOtherGames));
  if (games.withoutResult > 0)
    passedOver.push_back(fmt::format("{} without a result or a move", games.withoutResult));
  if (games.forfeited > 0) passedOver.push_back(fmt::format("{} forfeited", games.forfeited));
  if (games.broken > 0)
    passedOver.push_back(fmt::format("{} broken (the first: {})", games.broken, games.firstFault));
  return fmt::format("{} game{} of {}{}{}", games.games.size(), games.games.size() == 1 ? "" : "s",
                     games.game.name(), passedOver.empty() ? "" : "; passed over ",
                     joined(passedOver, ", "));
}

}  // namespace btz
