#include "arena/records/bare_lines.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace btz {
namespace {

/// Takes the moves up to the next that `begins` another run.
WrittenMoves takeRun(WrittenMoves& moves, bool WrittenMove::* begins) {
  const WrittenMoves run(moves.begin(),
                         std::ranges::find(moves.begin() + 1, moves.end(), true, begins));
  moves = moves.subspan(run.size());
  return run;
}

WrittenMoves takeLineOfMoves(WrittenMoves& moves) {
  return takeRun(moves, &WrittenMove::beginsLine);
}

WrittenMoves takeParagraph(WrittenMoves& moves) { return takeRun(moves, &WrittenMove::afterGap); }

/// True if the paragraph is not one game, and most of its lines begin as games do.
bool hasGameOnEachLine(const ReadGame& empty, WrittenMoves paragraph) {
  if (legalPlies(empty, paragraph) == paragraph.size()) return false;
  long long lead = 0;
  bool lastBeginsGame = false;
  bool onlyPairs = true;
  while (!paragraph.empty()) {
    const WrittenMoves line = takeLineOfMoves(paragraph);
    lastBeginsGame = line.size() >= 2 && legalPlies(empty, line.first(2)) == 2;
    lead += lastBeginsGame ? 1 : -1;
    onlyPairs = onlyPairs && line.size() <= 2;
  }
  // In one game with a turn on each line, the first few lines could begin games, too.
  return lead > 0 && (lastBeginsGame || !onlyPairs);
}

/// What the layout says about a line.
enum class LineHint : std::uint8_t { None, AfterGap, GameOnEachLine };

bool beginsGame(const ReadGame& last, const ReadGame& empty, WrittenMoves line, LineHint hint) {
  if (last.record.line.actions().empty() && last.fault.empty()) return false;
  if (line[0].isRemark) return false;
  if (last.game.isOver(last.record.line.position())) return true;
  const std::size_t asNew = legalPlies(empty, line);
  const std::size_t asMore = legalPlies(last, line);
  if (hint == LineHint::GameOnEachLine) return asNew == line.size() || asMore < line.size();
  if (hint == LineHint::AfterGap) return asNew >= asMore;
  // One move that is illegal here is often legal at the start, so in a short line, or with the
  // board turned, that proves nothing.
  const bool oneIsEnough =
      line.size() > 2 && last.fault.empty() && isFlipped(empty, line) == last.flipped;
  return asNew >= asMore + (oneIsEnough ? 1 : 2);
}

/// `read` is made of these lines.
void noteIfSeveral(ReadGame& read, const ReadGame& empty, const std::vector<WrittenMoves>& lines) {
  // Any move of Black's is one of White's with the board turned, so that does not count.
  const auto isGame = [&](WrittenMoves line) {
    return isFlipped(empty, line) == read.flipped && legalPlies(empty, line) == line.size();
  };
  if (lines.size() < 2 || !std::ranges::all_of(lines, isGame)) return;
  read.caveats.push_back(
      fmt::format("lines {} to {} are read as one game, but each could also be a game of its own; "
                  "if they are, put blank lines between them",
                  lines.front()[0].line, lines.back()[0].line));
}

}  // namespace

ReadGame readBareLines(const ReadGame& empty, const WrittenGame& written, const VisitGame& visit) {
  ReadGame read = empty;
  addOpeningNotes(read, written);
  // Those of `read`.
  std::vector<WrittenMoves> lines;
  for (WrittenMoves moves = written.moves; !moves.empty();) {
    WrittenMoves paragraph = takeParagraph(moves);
    const LineHint usual =
        hasGameOnEachLine(empty, paragraph) ? LineHint::GameOnEachLine : LineHint::None;
    // A move by itself is no game: the text is double-spaced.
    LineHint hint = paragraph.size() > 1 ? LineHint::AfterGap : LineHint::None;
    for (; !paragraph.empty(); hint = usual) {
      const WrittenMoves rest = paragraph;
      const WrittenMoves line = takeLineOfMoves(paragraph);
      if (beginsGame(read, empty, line, hint)) {
        const bool couldGoOn = hint == LineHint::AfterGap && legalPlies(read, rest) == rest.size();
        noteIfSeveral(read, empty, std::exchange(lines, {}));
        visit(std::exchange(read, empty));
        if (couldGoOn) {
          read.caveats.push_back(
              fmt::format("line {}: this is read as a new game, but could also continue the one "
                          "before; if it does, take out the blank line",
                          line[0].line));
        }
      }
      lines.push_back(line);
      playWritten(read, written, line);
    }
  }
  noteIfSeveral(read, empty, lines);
  return read;
}

}  // namespace btz
