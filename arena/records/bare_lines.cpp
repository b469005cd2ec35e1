#include "arena/records/bare_lines.h"

#include <algorithm>
#include <utility>

namespace btz {
namespace {

/// Takes the moves up to the first for which `endsBetween(previous, it)` holds.
template <class Test>
WrittenMoves takeRun(WrittenMoves& moves, const Test& endsBetween) {
  const auto last = std::ranges::adjacent_find(moves, endsBetween);
  const WrittenMoves run(moves.begin(), last == moves.end() ? last : last + 1);
  moves = moves.subspan(run.size());
  return run;
}

WrittenMoves takeLineOfMoves(WrittenMoves& moves) {
  return takeRun(moves, [](const auto& /*previous*/, const auto& move) { return move.beginsLine; });
}

WrittenMoves takeParagraph(WrittenMoves& moves) {
  return takeRun(
      moves, [](const auto& previous, const auto& move) { return move.line > previous.line + 1; });
}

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

}  // namespace

ReadGame readBareLines(const ReadGame& empty, const WrittenGame& written, const VisitGame& visit) {
  ReadGame read = empty;
  if (written.comments.contains(0)) read.record.comments[0] = written.comments.at(0);
  for (WrittenMoves moves = written.moves; !moves.empty();) {
    WrittenMoves paragraph = takeParagraph(moves);
    const LineHint usual =
        hasGameOnEachLine(empty, paragraph) ? LineHint::GameOnEachLine : LineHint::None;
    // A move by itself is no game: the text is double-spaced.
    LineHint hint = paragraph.size() > 1 ? LineHint::AfterGap : LineHint::None;
    for (; !paragraph.empty(); hint = usual) {
      const WrittenMoves line = takeLineOfMoves(paragraph);
      if (beginsGame(read, empty, line, hint)) visit(std::exchange(read, empty));
      playWritten(read, written, line);
    }
  }
  return read;
}

}  // namespace btz
