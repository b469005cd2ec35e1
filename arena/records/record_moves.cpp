#include "arena/records/record_moves.h"

#include <fmt/format.h>

#include "arena/records/record_words.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

using TokenKind = RecordToken::Kind;

/// Without its mark, and with the first player at the bottom.
std::string inOurNotation(const Game& game, std::string_view move, bool flipped) {
  move = move.substr(0, move.rfind(markAtEndOf(move)));
  const int ranks = game.shape().board.height;
  std::string ours;
  while (!move.empty()) {
    const std::string_view digits = move.substr(0, flipped ? move.find_first_not_of(kDigits) : 0);
    const auto rank = parseInteger(digits);
    ours += rank && *rank <= ranks ? std::to_string(ranks + 1 - *rank) : std::string(1, move[0]);
    move.remove_prefix(std::max<std::size_t>(1, digits.size()));
  }
  return ours;
}

bool spellsPass(std::string_view text) {
  const std::string word = lowerCase(text);
  return word == "pass" || word == "pa" || word == "ps";
}

/// Plays the move that a person means, after a forced pass if that is not written.
/// Returns false unless there is just one such move.
bool playMove(const Game& game, Line& line, std::string_view written, bool flipped) {
  const std::string text = inOurNotation(game, written, flipped);
  ActionList meant = movesMeant(game, line.position(), text);
  const ActionList legal = meant.empty() ? game.legalActions(line.position()) : ActionList();
  if (legal.size() == 1 && game.move(legal[0]) == Move{}) {
    line.play(game, legal[0]);
    if (spellsPass(text)) return true;
    meant = movesMeant(game, line.position(), text);
  }
  if (meant.size() == 1) line.play(game, meant[0]);
  return meant.size() == 1;
}

/// What records have after their last move: words, the passes that end the game, or its score.
bool isAfterword(const RecordToken& token) {
  const std::vector<std::string> score = split(token.text, '-');
  return token.kind == TokenKind::Title || spellsPass(token.text) ||
         (score.size() == 2 && parseInteger(score[0]) && parseInteger(score[1]));
}

/// An Ending is left only inside a variation.
bool isComment(TokenKind kind) {
  using enum RecordToken::Kind;
  return kind == Comment || kind == Aside || kind == Title || kind == Ending;
}

void addNote(TextByPly& notes, std::size_t plies, std::string_view text, std::string_view between) {
  const std::string plain = joined(words(withoutControls(text, ' ')), " ");
  if (plain.empty()) return;
  std::string& note = notes[plies];
  note.append(note.empty() ? "" : between).append(plain);
}

std::string whyNotPlayed(const ReadGame& read, const Position& position, const RecordToken& token) {
  if (token.kind == TokenKind::Fault) return std::string(token.text);
  const std::string move = inOurNotation(read.game, token.text, read.flipped);
  return fmt::format("{} is {}: {}{}", inQuotes(token.text),
                     movesMeant(read.game, position, move).size() > 1 ? "ambiguous" : "not legal",
                     whyNotOneMove(read.game, position, move),
                     read.flipped ? " (with the ranks flipped)" : "");
}

template <class Noted>
void addVariation(ReadGame& read, Noted& noted, const RecordToken& variation,
                  const std::optional<Position>& before);

/// Plays into `read`'s record or one of its side lines. Returns the token of a fault, or null.
template <class Noted>
const RecordToken* playInto(ReadGame& read, Noted& noted, RecordTokens tokens) {
  using enum RecordToken::Kind;
  const Game& game = read.game;
  const std::vector<Action>& actions = noted.line.actions();
  // The position before the last move.
  std::optional<Position> before;
  for (const RecordToken& token : tokens) {
    const std::size_t plies = actions.size();
    const Position start = noted.line.position();
    if (token.kind == Move && playMove(game, noted.line, token.text, read.flipped)) {
      // A forced pass may have come first.
      before = actions.size() > plies + 1 ? game.after(start, actions[plies]) : start;
      addNote(noted.marks, actions.size(), markAtEndOf(token.text), " ");
      for (const RecordToken& other : token.inner) addVariation(read, noted, other, before);
      continue;
    }
    if (token.kind == Fault || token.kind == Move || token.kind == Title) {
      if (!game.isOver(noted.line.position()) || !isAfterword(token)) return &token;
      before.reset();
    }
    if (token.kind == Variation) addVariation(read, noted, token, before);
    if (token.kind == Mark) addNote(noted.marks, plies, token.text, " ");
    if (isComment(token.kind)) addNote(noted.comments, plies, token.text, kCommentSeparator);
  }
  return nullptr;
}

template <class Noted>
void addVariation(ReadGame& read, Noted& noted, const RecordToken& variation,
                  const std::optional<Position>& before) {
  const std::size_t plies = noted.line.actions().size();
  const Position& after = noted.line.position();
  const auto first = std::ranges::find(variation.inner, TokenKind::Move, &RecordToken::kind);
  const auto beginsAt = [&](const Position& position) {
    Line line(position);
    return first != variation.inner.end() && playMove(read.game, line, first->text, read.flipped);
  };
  // It takes the place of the last move, but people also write what could come next.
  const bool goesOn = !before || (!beginsAt(*before) && beginsAt(after));
  SideLine side{.branch = goesOn ? plies : plies - 1, .line = Line(goesOn ? after : *before)};
  const RecordToken* fault = playInto(read, side, variation.inner);
  const bool played = !side.line.actions().empty();
  if (played && fault == nullptr) {
    noted.variations.push_back(std::move(side));
    return;
  }
  addNote(noted.comments, plies, fmt::format("({})", variation.text), kCommentSeparator);
  // A remark in parentheses is meant as a comment.
  const auto isNoRemark = [](const RecordToken& token) {
    return token.kind == TokenKind::Fault || resemblesMove(token.text);
  };
  if (fault != nullptr && (played || std::ranges::any_of(variation.inner, isNoRemark))) {
    read.caveats.push_back(fmt::format("line {}: a variation is kept only as a comment: {}",
                                       variation.line,
                                       whyNotPlayed(read, side.line.position(), *fault)));
  }
}

}  // namespace

bool isFlipped(const ReadGame& read, RecordTokens tokens) {
  const Line& line = read.record.line;
  const auto first = std::ranges::find(tokens, TokenKind::Move, &RecordToken::kind);
  if (first == tokens.end() || !line.actions().empty()) return read.flipped;
  const auto isLegal = [&](bool flipped) {
    return !movesMeant(read.game, line.start(), inOurNotation(read.game, first->text, flipped))
                .empty();
  };
  // After "1..." it is a move of Black's, and White's is missing.
  const auto isBlacks = [](const RecordToken& token) {
    return token.text.starts_with("1..") || token.text == "1…";
  };
  return read.game.spec().shortMoves && line.start() == read.game.start() && !isLegal(false) &&
         isLegal(true) && std::none_of(tokens.begin(), first, isBlacks);
}

std::size_t legalPlies(const ReadGame& read, RecordTokens tokens) {
  const bool flipped = isFlipped(read, tokens);
  Line line(read.record.line.position());
  std::size_t plies = 0;
  for (const RecordToken& token : tokens) {
    if (token.kind != TokenKind::Move) continue;
    if (!read.fault.empty() || !playMove(read.game, line, token.text, flipped)) break;
    ++plies;
  }
  return plies;
}

std::string playTokens(ReadGame& read, RecordTokens tokens) {
  if (!read.fault.empty()) return "";
  read.flipped = isFlipped(read, tokens);
  const RecordToken* fault = playInto(read, read.record, tokens);
  if (fault == nullptr) return "";
  const Line& line = read.record.line;
  const std::string move = fmt::format(", move {} ({})", moveNumbers(read.game, line).back(),
                                       nameOf(line.position().mover));
  std::string cause = whyNotPlayed(read, line.position(), *fault);
  read.fault =
      fmt::format("line {}{}: {}", fault->line, fault->kind == TokenKind::Fault ? "" : move, cause);
  return cause;
}

}  // namespace btz
