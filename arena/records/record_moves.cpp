#include "arena/records/record_moves.h"

#include <fmt/format.h>

#include "arena/records/record_words.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

std::string asOurs(const Game& game, std::string_view move, bool flipped) {
  if (!flipped) return std::string(move);
  const int ranks = game.shape().board.height;
  std::string ours;
  while (!move.empty()) {
    const std::string_view digits = move.substr(0, move.find_first_not_of(kDigits));
    const auto rank = parseInteger(digits);
    ours += rank && *rank <= ranks ? std::to_string(ranks + 1 - *rank) : std::string(1, move[0]);
    move.remove_prefix(std::max<std::size_t>(1, digits.size()));
  }
  return ours;
}

ActionList actionsOf(const Game& game, const Position& position, const WrittenMove& move,
                     bool flipped) {
  return movesMeant(game, position, asOurs(game, move.text, flipped));
}

bool spellsPass(std::string_view text) {
  const std::string word = lowerCase(text);
  return word == "pass" || word == "pa" || word == "ps";
}

/// How the rules take a written move.
struct Reading {
  /// One that is forced, and that the record has left out.
  std::optional<Action> passBefore;
  /// After any such pass.
  Position position;
  /// It can be played if there is just one.
  ActionList meant;
};

Reading readingOf(const Game& game, const Position& position, const WrittenMove& move,
                  bool flipped) {
  Reading reading{.position = position, .meant = actionsOf(game, position, move, flipped)};
  const std::optional<Action> pass =
      reading.meant.empty() ? forcedPass(game, position) : std::nullopt;
  if (!pass) return reading;
  if (spellsPass(move.text)) {
    reading.meant.push(*pass);
    return reading;
  }
  const Position next = game.after(position, *pass);
  return {.passBefore = pass, .position = next, .meant = actionsOf(game, next, move, flipped)};
}

/// What records have after their last move: words, the passes that end the game, or its score.
bool isAfterword(const WrittenMove& move) {
  const std::vector<std::string> score = split(move.text, '-');
  return move.isRemark || spellsPass(move.text) ||
         (score.size() == 2 && parseInteger(score[0]) && parseInteger(score[1]));
}

/// Plays written lines into a game's record, or into its side lines.
class LinePlayer {
 public:
  explicit LinePlayer(ReadGame& read) : read_(read) {}

  /// Returns the first move that cannot be played, or null.
  template <class Noted>
  const WrittenMove* play(Noted& noted, const WrittenLine& written, WrittenMoves moves) {
    const Game& game = read_.game;
    Line& line = noted.line;
    for (const WrittenMove& move : moves) {
      const Reading reading = readingOf(game, line.position(), move, read_.flipped);
      if (reading.passBefore) line.play(game, *reading.passBefore);
      const bool played = reading.meant.size() == 1;
      if (played) {
        line.play(game, reading.meant[0]);
      } else if (!game.isOver(line.position()) || !isAfterword(move)) {
        return &move;
      }
      addNotes(noted, written, &move - written.moves.data() + 1,
               played ? &reading.position : nullptr);
    }
    return nullptr;
  }

  /// Those that follow so many written moves, of which the last was played from `before`.
  template <class Noted>
  void addNotes(Noted& noted, const WrittenLine& written, std::size_t moves,
                const Position* before) {
    const std::size_t plies = noted.line.actions().size();
    if (written.comments.contains(moves))
      appendComment(noted.comments[plies], written.comments.at(moves));
    if (written.marks.contains(moves)) noted.marks.emplace(plies, written.marks.at(moves));
    for (const WrittenVariation& variation :
         std::ranges::equal_range(written.variations, moves, {}, &WrittenVariation::after)) {
      addVariation(noted, variation, before);
    }
  }

  /// "a2a5" is not legal: ...
  [[nodiscard]] std::string whyNot(const Position& position, const WrittenMove& move) const {
    const Game& game = read_.game;
    const bool ambiguous = !actionsOf(game, position, move, read_.flipped).empty();
    return fmt::format("{} is {}: {}{}", inQuotes(move.text), ambiguous ? "ambiguous" : "not legal",
                       whyNotOneMove(game, position, asOurs(game, move.text, read_.flipped)),
                       read_.flipped ? " (with the ranks flipped)" : "");
  }

 private:
  template <class Noted>
  void addVariation(Noted& noted, const WrittenVariation& written, const Position* before) {
    const std::size_t plies = noted.line.actions().size();
    const Position& after = noted.line.position();
    const auto begins = [&](const Position& from) {
      return !written.moves.empty() &&
             readingOf(read_.game, from, written.moves[0], read_.flipped).meant.size() == 1;
    };
    // People also write what could come next.
    const bool goesOn = written.goesOn || before == nullptr || (!begins(*before) && begins(after));
    SideLine side{.branch = goesOn ? plies : plies - 1, .line = Line(goesOn ? after : *before)};
    std::string fault = written.fault;
    addNotes(side, written, 0, nullptr);
    if (const WrittenMove* move = fault.empty() ? play(side, written, written.moves) : nullptr)
      fault = whyNot(side.line.position(), *move);

    const bool played = !side.line.actions().empty();
    if (played && fault.empty()) {
      noted.variations.push_back(std::move(side));
      return;
    }
    appendComment(noted.comments[plies], fmt::format("({})", written.text));
    const auto isMove = [](const WrittenMove& move) { return resemblesMove(move.text); };
    // A remark in parentheses is meant as a comment.
    if (played || !written.fault.empty() || std::ranges::any_of(written.moves, isMove)) {
      read_.caveats.push_back(
          fmt::format("line {}: a variation is kept only as a comment: {}", written.line, fault));
    }
  }

  ReadGame& read_;
};

}  // namespace

std::optional<Action> forcedPass(const Game& game, const Position& position) {
  const ActionList legal = game.legalActions(position);
  if (legal.size() != 1 || game.move(legal[0]) != Move{}) return std::nullopt;
  return legal[0];
}

bool isFlipped(const ReadGame& read, WrittenMoves moves) {
  const Line& line = read.record.line;
  if (!read.game.spec().shortMoves) return false;
  if (moves.empty() || !line.actions().empty() || line.start() != read.game.start())
    return read.flipped;
  return actionsOf(read.game, line.start(), moves[0], false).empty() &&
         !actionsOf(read.game, line.start(), moves[0], true).empty();
}

std::size_t legalPlies(const ReadGame& read, WrittenMoves moves) {
  if (!read.fault.empty()) return 0;
  const bool flipped = isFlipped(read, moves);
  Position position = read.record.line.position();
  std::size_t plies = 0;
  for (; plies < moves.size(); ++plies) {
    const Reading reading = readingOf(read.game, position, moves[plies], flipped);
    if (reading.meant.size() != 1) break;
    position = read.game.after(reading.position, reading.meant[0]);
  }
  return plies;
}

void addOpeningNotes(ReadGame& read, const WrittenGame& written) {
  LinePlayer(read).addNotes(read.record, written, 0, nullptr);
}

void playWritten(ReadGame& read, const WrittenGame& written, WrittenMoves moves) {
  if (!read.fault.empty()) return;
  if (!written.blackBegins) read.flipped = isFlipped(read, moves);
  LinePlayer player(read);
  const WrittenMove* move = player.play(read.record, written, moves);
  if (move == nullptr) return;
  const Line& line = read.record.line;
  read.fault =
      fmt::format("line {}, move {} ({}): {}", move->line, moveNumbers(read.game, line).back(),
                  nameOf(line.position().mover), player.whyNot(line.position(), *move));
}

}  // namespace btz
