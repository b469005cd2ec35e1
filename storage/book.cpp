#include "storage/book.h"

#include <fstream>
#include <utility>

#include "arena/openings.h"
#include "base/input_error.h"
#include "base/system/log.h"
#include "base/system/text_file.h"
#include "core/notation.h"
#include "storage/recovery.h"

namespace btz {
namespace {

Book bookIn(const fs::path& path, std::uintmax_t limit, const Config& config) {
  if (config.openings.empty()) return nullptr;
  return withOrigin("selfplay.openings", [&] {
    return std::make_shared<OpeningBook>(
        parseOpenings(Game(config.game), readText(path, limit), path.string()));
  });
}

/// The text of a FEN on each line, in pieces, since all of it can be many times the book's size.
void forEachPieceOfFens(const Game& game, const OpeningBook& book,
                        const std::function<void(const std::string&)>& visit) {
  constexpr std::size_t kPieceBytes = 1 << 16;
  std::string piece;
  for (std::size_t index = 0; index < book.size(); ++index) {
    piece += toFen(game, book[index].position()) + '\n';
    if (piece.size() >= kPieceBytes || index + 1 == book.size()) visit(std::exchange(piece, {}));
  }
}

/// Also false if the file cannot be read.
bool holdsFensOf(const fs::path& path, const Game& game, const OpeningBook& book) {
  std::ifstream file(path, std::ios::binary);
  if (!file) return false;
  bool same = true;
  forEachPieceOfFens(game, book, [&](const std::string& piece) {
    std::string held(piece.size(), '\0');
    same = same && file.read(held.data(), std::ssize(held)) && held == piece;
  });
  return same && file.peek() == std::ifstream::traits_type::eof();
}

}  // namespace

Book readBook(const Config& config) { return bookIn(config.openings, kMaxBookBytes, config); }

Book storedBook(const RunLayout& run, const Config& config) {
  // FENs can take more room than the moves that lead to them.
  return bookIn(run.book(), 16 * kMaxBookBytes, config);
}

Book resumedBook(const RunLayout& run, const Config& before, const Config& config) {
  if (config.openings.empty() || config.openings != before.openings || isPresent(config.openings) ||
      !isPresent(run.book()))
    return readBook(config);
  logWarning("There is no {}, so the run goes on with its copy of that book.", config.openings);
  return storedBook(run, config);
}

void storeBook(const RunLayout& run, const Config& config) {
  const Book& book = config.selfPlay.book;
  if (!book || areOneFile(config.openings, run.book())) return;
  const Game game(config.game);
  if (holdsFensOf(run.book(), game, *book)) return;
  const std::string before = contentOrNothing(run.book());
  if (!before.empty()) {
    logWarning(
        "The book has changed: the run goes on with the {} openings in {}. Its last copy is kept "
        "as {}",
        book->size(), config.openings, keepRecovered(run, "openings", ".txt", before).string());
  }
  writeAtomically(run.book(), [&](File& file) {
    forEachPieceOfFens(game, *book, [&](const std::string& piece) { file.write(piece); });
  });
}

}  // namespace btz
