#include "apps/web/pasted_games.h"

#include <cctype>
#include <tuple>

#include "arena/records/record_words.h"
#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::size_t kMostGames = 200;

/// True for a faulty FEN too, but not for a date or an address, which may head a game.
bool beginsWithFen(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
  const auto slashes = std::ranges::count(word, '/');
  const bool plain = std::ranges::all_of(word, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '/' || letter == '*';
  });
  return plain && slashes >= (word.find_first_of("Pp") == std::string_view::npos ? 3 : 1);
}

std::vector<ReadGame> readWithinLimit(std::string_view text, const std::optional<Game>& usual) {
  std::vector<ReadGame> games = readGames(text, usual, kMostGames);
  if (games.empty()) throw InputError("there is no FEN or game in that text");
  return games;
}

/// A reading fits better with more legal moves, then with fewer faults, then with more games that
/// begin at the usual start.
auto fitOf(const std::vector<ReadGame>& games) {
  std::size_t plies = 0;
  int faults = 0;
  int unusualStarts = 0;
  for (const ReadGame& read : games) {
    plies += read.record.line.actions().size();
    faults += read.fault.empty() ? 0 : 1;
    unusualStarts += read.fault.empty() && read.record.line.start() == read.game.start() ? 0 : 1;
  }
  return std::tuple(plies, -faults, -unusualStarts);
}

std::vector<ReadGame> readAsFitsBest(std::string_view text, const Game& onBoard) {
  std::vector<ReadGame> games = readWithinLimit(text, onBoard);
  std::vector<ReadGame> others = readWithinLimit(text, {});
  if (fitOf(others) > fitOf(games)) return others;
  return games;
}

}  // namespace

std::vector<ReadGame> readPasted(std::string_view text, const Game& onBoard) {
  const std::string plain = withPlainSpacing(text);
  if (beginsWithFen(trimmed(plain))) {
    // A FEN alone may be broken over lines, and one too faulty for a record still gets its cause.
    const std::string header = fmt::format("[FEN \"{}\"]", joined(words(plain), " "));
    std::vector<ReadGame> position = readAsFitsBest(header, onBoard);
    if (position[0].fault.empty() || fenAtStartOf(trimmed(plain)).empty()) return position;
  }
  return readAsFitsBest(plain, onBoard);
}

}  // namespace btz
