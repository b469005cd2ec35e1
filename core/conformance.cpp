#include "core/conformance.h"

#include <set>
#include <unordered_set>

#include "base/input_error.h"
#include "base/text.h"
#include "core/notation.h"

namespace btz {
namespace {

/// A look ahead's claims are checked by brute force, to this depth.
constexpr int kMostCheckedPlies = 4;

[[noreturn]] void refuseRepetition(const Game& game, const Line& circle) {
  throw InputError("the position repeats after {}; the state needs a counter that ends the game",
                   lineText(game, circle.start(), circle.actions()));
}

/// All that the rules say of one position. The searches ask once, and remember.
class Answers {
 public:
  Answers(const Game& game, const Position& position) : legal_(game.legalActions(position)) {
    outlook_ = game.survey(position, worthTrying_);
    ended_ = game.rules().result(position);
    for (const Action action : legal_)
      successors_ = scramble(successors_ + game.hash(game.after(position, action)));
    if (!legal_.empty()) spelling_ = moveText(game, position.mover, legal_[0]);
  }

  /// Throws InputError, which names the function that has changed its mind.
  void requireSameAs(const Answers& again) const {
    const auto require = [](bool same, const char* function) {
      if (same) return;
      throw InputError(
          "its {} is not a function of its arguments, as it gave two answers here; the rules may "
          "neither use chance nor remember anything outside the state",
          function);
    };
    require(ended_ == again.ended_, "result");
    require(std::ranges::equal(legal_, again.legal_), "legalMoves");
    require(successors_ == again.successors_, "after");
    require(spelling_ == again.spelling_, "spell");
    require(outlook_ == again.outlook_ && std::ranges::equal(worthTrying_, again.worthTrying_),
            "legalMoves or lookAhead");
  }

 private:
  ActionList legal_;
  ActionList worthTrying_;
  Outlook outlook_;
  Result ended_;
  std::uint64_t successors_ = 0;
  std::string spelling_;
};

/// The checks on one position. Each throws InputError.
class PositionCheck {
 public:
  PositionCheck(const Game& game, const Position& position)
      : game_(game), position_(position), legal_(game.legalActions(position)) {}

  void run(Random& random) const {
    checkFen();
    checkMoves();
    checkLookAhead();
    if (!legal_.empty()) checkMovingBack(random);
    if (game_.spec().mirror) {
      checkSymmetry(
          "mirror", [&](const Position& at) { return game_.mirrored(at); },
          [&](Action action) { return game_.mirrored(action); });
    }
    if (game_.spec().sides != Sides::Differ) {
      // A position is in the mover's view, so only the mover changes.
      const auto exchanged = [](Position at) {
        at.mover = opponent(at.mover);
        return at;
      };
      checkSymmetry("sides", exchanged, std::identity());
    }
  }

 private:
  [[nodiscard]] std::string textOf(Action action) const {
    return moveText(game_, position_.mover, action);
  }

  void checkFen() const {
    const std::string fen = toFen(game_, position_);
    try {
      if (parseFen(game_, fen) != position_) throw InputError("two things share a square");
    } catch (const InputError& error) {
      throw InputError("its FEN does not read back: {}", error.what());
    }
  }

  void checkMoves() const {
    std::set<std::string> texts;
    for (const Action action : legal_) {
      const std::string text = textOf(action);
      if (std::ranges::count(legal_, action) > 1) throw InputError("it lists {} twice", text);
      if (!texts.insert(text).second) throw InputError("two moves are spelled {}", inQuotes(text));
      if (game_.spec().shortMoves && findMove(game_, position_, text) != action) {
        throw InputError("the move {} is more than a pair of squares, which .shortMoves rules out",
                         text);
      }
      if (text.empty() || text.find_first_of(" \t\r\n\"'\\.,;()[]{}$#%") != std::string::npos) {
        throw InputError("a move is spelled {}, and not as one word that a record can hold",
                         inQuotes(text));
      }
      if (!game_.rules().fieldsHold(position_, action)) {
        throw InputError(
            "the FEN after {} does not read back: describe leaves out a member of the state, or "
            "one is past its limit or off the board",
            text);
      }
    }
    if (!legal_.empty() && findMove(game_, position_, textOf(legal_[0])) != legal_[0]) {
      throw InputError("the move {} does not read back", textOf(legal_[0]));
    }
  }

  /// By the goal and the legal moves alone.
  [[nodiscard]] bool forcesWin(const Position& at, Side side, int plies) const {
    const ActionList legal = game_.legalActions(at);
    if (legal.empty()) return game_.result(at) == winFor(side);
    if (plies <= 0) return false;
    const auto wins = [&](Action action) {
      return forcesWin(game_.after(at, action), side, plies - 1);
    };
    return at.mover == side ? std::ranges::any_of(legal, wins) : std::ranges::all_of(legal, wins);
  }

  void checkLookAhead() const {
    ActionList listed;
    const Outlook outlook = game_.survey(position_, listed);
    if (legal_.empty() != (outlook.decided() && outlook.plies == 0) ||
        (outlook.drawn() && !legal_.empty())) {
      throw InputError("its look ahead and its moves disagree on whether the game is over");
    }
    for (const Action action : listed) {
      if (std::ranges::count(legal_, action) != 1 || std::ranges::count(listed, action) != 1) {
        throw InputError("its look ahead lists {} twice, or though it is illegal", textOf(action));
      }
    }
    if (outlook.plies > kMostCheckedPlies) return;
    const int plies = outlook.decided() ? outlook.plies : kMostCheckedPlies;
    const Side winner = outlook.won() ? position_.mover : opponent(position_.mover);
    for (const Action action : legal_) {
      const bool claimed = (std::ranges::count(listed, action) > 0) == outlook.won();
      if (!claimed) continue;
      const Position next = game_.after(position_, action);
      // The short proof first, which is the usual one.
      if (forcesWin(next, winner, std::min(plies - 1, 1)) || forcesWin(next, winner, plies - 1))
        continue;
      throw InputError("its look ahead is wrong: {} does not {} within {} plies", textOf(action),
                       outlook.won() ? "win" : "lose", plies);
    }
  }

  /// Random games seldom come back to a position, so this takes two moves back on purpose.
  void checkMovingBack(Random& random) const {
    Line line(position_);
    std::vector<Move> ways;
    while (line.actions().size() < 4) {
      const ActionList legal = game_.legalActions(line.position());
      if (legal.empty()) return;
      const auto moveOf = [&](Action action) { return game_.move(action).value_or(Move{}); };
      const Action* next = legal.begin() + random.below(legal.size());
      if (line.actions().size() < 2) {
        ways.push_back({.from = moveOf(*next).to, .to = moveOf(*next).from});
      } else {
        next = std::ranges::find(legal, ways[line.actions().size() - 2], moveOf);
        if (next == legal.end()) return;
      }
      line.play(game_, *next);
      if (line.position() == position_) refuseRepetition(game_, line);
    }
  }

  template <class MapPosition, class MapAction>
  void checkSymmetry(std::string_view claim, const MapPosition& mapPosition,
                     const MapAction& mapAction) const {
    const Position image = mapPosition(position_);
    const auto refuse = [&](const std::string& difference) {
      throw InputError("the symmetry of its .{} is wrong: in the image {}, {}", claim,
                       toFen(game_, image), difference);
    };
    const ActionList imageMoves = game_.legalActions(image);
    for (const Action action : legal_) {
      const Action imageAction = mapAction(action);
      const bool isLegal = std::ranges::count(imageMoves, imageAction) > 0;
      if (isLegal && game_.after(image, imageAction) == mapPosition(game_.after(position_, action)))
        continue;
      refuse(fmt::format("{}, the image of {}, {}", moveText(game_, image.mover, imageAction),
                         textOf(action), isLegal ? "has another effect" : "is not legal"));
    }
    if (imageMoves.size() != legal_.size()) refuse("there are more moves");
    if (verdictOf(game_.result(image), image.mover) !=
        verdictOf(game_.result(position_), position_.mover)) {
      refuse("the result differs");
    }
  }

  const Game& game_;
  const Position& position_;
  ActionList legal_;
};

/// Leaves in `shown` the position that a fault is about.
void checkGame(const Game& game, Random& random, ConformanceReport& report, Position& shown) {
  std::vector<Position> positions{game.start()};
  std::vector<Action> actions;
  std::unordered_set<std::uint64_t> seen;
  std::vector<Answers> answers;
  for (;;) {
    shown = positions.back();
    // First, since rules that use chance would also seem to break the others.
    answers.emplace_back(game, shown).requireSameAs(Answers(game, shown));
    const auto first = seen.insert(game.hash(shown)).second ? positions.end()
                                                            : std::ranges::find(positions, shown);
    if (first < positions.end() - 1) {
      Line circle(shown);
      for (const Action action : std::span(actions).subspan(first - positions.begin())) {
        circle.play(game, action);
      }
      refuseRepetition(game, circle);
    }
    PositionCheck(game, shown).run(random);
    const ActionList legal = game.legalActions(shown);
    report.mostMoves = std::max(report.mostMoves, static_cast<int>(legal.size()));
    if (legal.empty()) break;
    if (std::ssize(positions) > kLongestRandomGame) {
      throw InputError("a random game has not ended after {} plies", kLongestRandomGame);
    }
    actions.push_back(legal[random.below(legal.size())]);
    positions.push_back(game.after(shown, actions.back()));
  }
  if (actions.empty()) throw InputError("the game is over at its start");
  if (!game.spec().mayDraw && game.result(shown) == Result::Draw) {
    throw InputError("the game is drawn, though its .mayDraw is false");
  }
  // Again, for rules that remember how a game went on. This ends in the last position.
  for (std::size_t ply = 0; ply < positions.size(); ++ply) {
    shown = positions[ply];
    answers[ply].requireSameAs(Answers(game, shown));
  }
  ++report.games;
  report.positions += std::ssize(positions);
  report.whiteWins += game.result(shown) == Result::WhiteWins ? 1 : 0;
  report.draws += game.result(shown) == Result::Draw ? 1 : 0;
  report.longestGame = std::max(report.longestGame, static_cast<int>(actions.size()));
}

}  // namespace

ConformanceReport checkRules(const Game& game, std::int64_t positions) {
  ConformanceReport report;
  Random random(1);
  Position shown;
  try {
    while (report.positions < positions) checkGame(game, random, report, shown);
  } catch (const InputError& error) {
    throw InputError("{} breaks a rule in the position {}: {}", game.name(), toFen(game, shown),
                     error.what());
  }
  return report;
}

}  // namespace btz
