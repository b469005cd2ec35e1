// Tells games apart by the rules, in a text without headers or move numbers.
#include <utility>

#include <fmt/format.h>

#include "arena/records/record_moves.h"

namespace btz {
namespace {

bool isMoveToken(const RecordToken& token) { return token.kind == RecordToken::Kind::Move; }

std::size_t movesAmong(RecordTokens tokens) { return std::ranges::count_if(tokens, isMoveToken); }

/// Takes a move, and all up to the next that `begins` a line or a paragraph.
RecordTokens takeRun(RecordTokens& tokens, bool RecordToken::* begins) {
  const auto isNext = [&](const RecordToken& token) { return isMoveToken(token) && token.*begins; };
  const RecordTokens run(tokens.begin(), std::find_if(tokens.begin() + 1, tokens.end(), isNext));
  tokens = tokens.subspan(run.size());
  return run;
}

/// True if the paragraph is not one game, and most of its lines begin as games do.
bool hasGameOnEachLine(const ReadGame& empty, RecordTokens paragraph) {
  if (legalPlies(empty, paragraph) == movesAmong(paragraph)) return false;
  long long lead = 0;
  bool lastBeginsGame = false;
  bool onlyPairs = true;
  while (!paragraph.empty()) {
    const RecordTokens line = takeRun(paragraph, &RecordToken::beginsLine);
    lastBeginsGame = legalPlies(empty, line) >= 2;
    lead += lastBeginsGame ? 1 : -1;
    onlyPairs = onlyPairs && movesAmong(line) <= 2;
  }
  // In one game with a turn on each line, the first few lines could begin games, too.
  return lead > 0 && (lastBeginsGame || !onlyPairs);
}

/// What the layout says about a line.
enum class LineHint : std::uint8_t { None, AfterGap, GameOnEachLine };

bool beginsGame(const ReadGame& last, const ReadGame& empty, RecordTokens line, LineHint hint) {
  if (last.game.isOver(last.record.line.position())) return true;
  const std::size_t moves = movesAmong(line);
  const std::size_t asNew = legalPlies(empty, line);
  const std::size_t asMore = legalPlies(last, line);
  if (hint == LineHint::GameOnEachLine) return asNew == moves || asMore < moves;
  if (hint == LineHint::AfterGap) return asNew >= asMore;
  // One move that is illegal here is often legal at the start, so in a short line, or with the
  // ranks flipped, that proves nothing.
  const bool oneIsEnough =
      moves > 2 && last.fault.empty() && isFlipped(empty, line) == last.flipped;
  return asNew >= asMore + (oneIsEnough ? 1 : 2);
}

/// `read` is made of these lines.
void warnIfSeveral(ReadGame& read, const ReadGame& empty, const std::vector<RecordTokens>& lines) {
  // Any move of Black's is one of White's with the ranks flipped, so that does not count.
  const auto isGame = [&](RecordTokens line) {
    return isFlipped(empty, line) == read.flipped && legalPlies(empty, line) == movesAmong(line);
  };
  if (lines.size() < 2 || !std::ranges::all_of(lines, isGame)) return;
  read.caveats.push_back(
      fmt::format("lines {} to {} are read as one game, but each could also be a game of its own; "
                  "if they are, put blank lines between them",
                  lines.front()[0].line, lines.back()[0].line));
}

}  // namespace

ReadGame playBareLines(const ReadGame& empty, RecordTokens tokens, const VisitGame& visit) {
  ReadGame read = empty;
  const RecordTokens title(tokens.begin(), std::ranges::find_if(tokens, isMoveToken));
  playTokens(read, title);
  std::vector<RecordTokens> lines;
  for (tokens = tokens.subspan(title.size()); !tokens.empty();) {
    RecordTokens paragraph = takeRun(tokens, &RecordToken::afterGap);
    const LineHint usual =
        hasGameOnEachLine(empty, paragraph) ? LineHint::GameOnEachLine : LineHint::None;
    // A move by itself is no game: the text is double-spaced.
    LineHint hint = movesAmong(paragraph) > 1 ? LineHint::AfterGap : LineHint::None;
    for (; !paragraph.empty(); hint = usual) {
      const RecordTokens rest = paragraph;
      const RecordTokens line = takeRun(paragraph, &RecordToken::beginsLine);
      if (!lines.empty() && beginsGame(read, empty, line, hint)) {
        const bool couldGoOn =
            hint == LineHint::AfterGap && legalPlies(read, rest) == movesAmong(rest);
        warnIfSeveral(read, empty, std::exchange(lines, {}));
        visit(std::exchange(read, empty));
        if (couldGoOn) {
          read.caveats.push_back(
              fmt::format("line {}: this is read as a new game, but could also continue the one "
                          "before; if it does, take out the blank line",
                          line[0].line));
        }
      }
      lines.push_back(line);
      playTokens(read, line);
    }
  }
  warnIfSeveral(read, empty, lines);
  return read;
}

}  // namespace btz
