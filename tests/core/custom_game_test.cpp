// Each mistake that a custom game can make is named.
#include "arena/players/players.h"
#include "core/conformance.h"
#include "mcts/search.h"
#include "solver/solver.h"
#include "tests/support/fakes.h"
#include "tests/support/fixtures.h"
#include "tests/support/tic_tac_toe.h"

namespace btz {
namespace {

using testing::HasSubstr;

enum class Fault : std::uint8_t {
  None,
  Repeats,
  NoMirror,
  SidesDiffer,
  HiddenState,
  Overlap,
  MovesOverflow,
  UndeclaredMove,
  SameSpelling,
  WrongLookAhead,
  RollsDice,
  Remembers,
};

/// One class for all faults, which compiles ten times as fast.
struct Faulty : TicTacToe {
  static inline Fault fault = Fault::None;
  static inline Random dice{1};
  static inline int mostMarksSeen = 0;
  static inline GameSpec kSpec;  // NOLINT(readability-identifier-naming)

  struct State : TicTacToe::State {
    int hidden = 0;
    bool operator==(const State&) const = default;
  };

  static void legalMoves(const State& state, Moves& moves) {
    if (fault == Fault::Repeats) moves.pass();
    mostMarksSeen = std::max(mostMarksSeen, count(state.white));
    if (fault == Fault::Remembers && mostMarksSeen > 2 && state.white == 0) {
      moves.place(4);
      return;
    }
    if (fault == Fault::UndeclaredMove) moves.add(0, 4);
    if (fault == Fault::Overlap && state.white != 0) moves.place(lowest(state.white));
    for (int copy = fault == Fault::MovesOverflow ? 30 : 1; copy > 0; --copy) {
      TicTacToe::legalMoves(state, moves);
    }
  }

  static State after(State state, Move move) {
    if (move.to == kNoSquare) return {{state.white, state.black, opponent(state.mover)}};
    if (fault == Fault::RollsDice && dice.below(2) == 0) {
      const Bits64 empty = 0777 & ~(state.white | state.black);
      if (empty != 0) move.to = lowest(empty);
    }
    return {TicTacToe::after(state, move), fault == Fault::HiddenState ? 1 : 0};
  }

  static Result result(const State& state) {
    if (fault == Fault::NoMirror && has(state.white | state.black, 0)) return Result::Draw;
    const Result result = TicTacToe::result(state);
    return fault == Fault::SidesDiffer && result == Result::Draw ? Result::BlackWins : result;
  }

  static std::string spell(Move move) {
    return fault == Fault::SameSpelling ? "x" : "m" + std::to_string(move.to + 1);
  }

  static Outlook lookAhead(const State& state, Moves& moves) {
    if (fault != Fault::WrongLookAhead || state.white != 0) return Outlook::open();
    moves.place(4);
    return Outlook::winIn(1);
  }
};

/// The message of what `use` throws, for tic-tac-toe with this fault and change to its spec.
std::string refusalOf(Fault fault, const std::function<void(GameSpec&)>& change,
                      const std::function<void(const Game&)>& use) {
  Faulty::fault = fault;
  Faulty::mostMarksSeen = 0;
  Faulty::kSpec = TicTacToe::kSpec;
  Faulty::kSpec.name = "faulty";
  Faulty::kSpec.moves.push_back(passing());
  if (fault == Fault::Overlap) Faulty::kSpec.sides = Sides::Differ;
  if (fault == Fault::Overlap) Faulty::kSpec.mirror = false;
  if (change) change(Faulty::kSpec);
  try {
    const CompiledGame<Faulty> compiled;
    use(Game(compiled));
  } catch (const InputError& error) {
    return error.what();
  }
  return "";
}

void checkFully(const Game& game) { checkRules(game, 2000); }

TEST(CustomGame, TheChecksNameTheBrokenRuleAndAPosition) {
  EXPECT_EQ(refusalOf(Fault::None, {}, checkFully), "");
  for (const auto& [fault, named] :
       {std::pair(Fault::Repeats, "the position repeats after m0 m0"),
        std::pair(Fault::NoMirror, "the symmetry of its .mirror is wrong: in the image"),
        std::pair(Fault::SidesDiffer, "the symmetry of its .sides is wrong"),
        std::pair(Fault::HiddenState, "does not read back: describe leaves out a member"),
        std::pair(Fault::Overlap, "its FEN does not read back: two things share a square"),
        std::pair(Fault::MovesOverflow, "too many moves in one position: the limit is 255"),
        std::pair(Fault::UndeclaredMove, "a move to b2 from a1, which is of no kind in its .moves"),
        std::pair(Fault::SameSpelling, "two moves are spelled \"x\""),
        std::pair(Fault::RollsDice, "its after is not a function of its arguments"),
        std::pair(Fault::Remembers, "its legalMoves is not a function of its arguments"),
        std::pair(Fault::WrongLookAhead, "its look ahead is wrong: m5 does not win")}) {
    EXPECT_THAT(refusalOf(fault, {}, checkFully),
                testing::AllOf(HasSubstr(named),
                               testing::ContainsRegex("in the position [^/]+/[^/]+/[^/]+ [wb]:")));
  }
}

TEST(CustomGame, ASpecPastALimitIsRefused) {
  const auto refusal = [](const std::function<void(GameSpec&)>& change) {
    return refusalOf(Fault::None, change, checkFully);
  };
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.name = "My Game"; }), HasSubstr(".name must be"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.board = {0, 0}; }), HasSubstr("2 to 128 squares"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.board = {9, 9}; }), HasSubstr("must be Bits128"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.cells = 0776; }), HasSubstr("lack the symmetry"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.moves = {}; }), HasSubstr("holds no move"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.start = "3/3 w"; }),
              HasSubstr("the .start of faulty: bad FEN"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.start = "XXX/3/3 w"; }),
              HasSubstr("over at its start"));
  EXPECT_THAT(refusal([](GameSpec& spec) {
                spec.board = {8, 8};
                for (char piece = 'A'; piece < 'T'; ++piece) {
                  spec.moves.insert(spec.moves.end(), {slide(0, 1, piece), slide(1, 1, piece)});
                }
              }),
              HasSubstr("too many moves: 515 kinds on each of 64 squares are over 32768"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.moves = {leap(0, 1), directed(0, 1)}; }),
              HasSubstr("is also of another kind"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.moves = {directedOrOff(0, 1)}; }),
              HasSubstr("needs kMoversView"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.mayDraw = false; }),
              HasSubstr("its .mayDraw is false"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.shortMoves = true; }),
              HasSubstr(".shortMoves rules out"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.moveClasses = {2}; }),
              HasSubstr("names plane 2, and its planes are 0 to 1"));
  EXPECT_THAT(refusal([](GameSpec& spec) { spec.moveClasses = {0, 1, 0, 1}; }),
              HasSubstr("has 4 planes, and the limit is 3"));
}

TEST(CustomGame, ASearchThatRunsInACircleEndsWithAnError) {
  const auto search = [](const Game& game) {
    Search circling(game, {}, 10'000);
    circling.reset(parseFen(game, "XxX/Xxx/xX1 w"));
    circling.begin(10'000);
    runSearches(std::array{&circling}, *ignorantNet()->evaluator(1));
  };
  EXPECT_THAT(refusalOf(Fault::Repeats, {}, search), HasSubstr("the game needs a counter"));
}

TEST(CustomGame, ASearchChoosesLegalMovesEvenIfTheRulesRollDice) {
  const auto play = [](const Game& game) {
    Search search(game, {}, 1000);
    for (int round = 0; round < 30; ++round) {
      for (search.reset(game.start()); !game.isOver(search.position());) {
        search.begin(40);
        runSearches(std::array{&search}, *ignorantNet()->evaluator(1));
        ASSERT_THAT(game.legalActions(search.position()), testing::Contains(search.bestAction()));
        search.play(search.bestAction());
      }
    }
  };
  EXPECT_EQ(refusalOf(Fault::RollsDice, {}, play), "");
}

/// Each side keeps its mark on one of two squares, and Black has won after 5,000 plies.
struct Marathon {
  static inline const GameSpec kSpec{.name = "marathon",
                                     .board = {.width = 2, .height = 4},
                                     .start = "x1/2/2/X1 w 0 0",
                                     .moves = {placing()}};

  struct State {
    Bits64 white = 0, black = 0;
    int plies = 0, hundreds = 0;
    Side mover = Side::White;
    bool operator==(const State&) const = default;
  };

  static void describe(State& state, auto& fields) {
    fields.pieces('X', "mark", state.white, state.black);
    fields.counter("plies", 99, state.plies);
    fields.counter("hundreds", 50, state.hundreds);
  }

  static void legalMoves(const State& state, Moves& moves) {
    const Square first = state.mover == Side::White ? 0 : 6;
    moves.place(first);
    moves.place(first + 1);
  }

  static State after(State state, Move move) {
    (state.mover == Side::White ? state.white : state.black) = bit<Bits64>(move.to);
    state.plies = (state.plies + 1) % 100;
    if (state.plies == 0) ++state.hundreds;
    state.mover = opponent(state.mover);
    return state;
  }

  static Result result(const State& state) {
    return state.hundreds == 50 ? Result::BlackWins : Result::Unfinished;
  }
};

TEST(CustomGame, ALineThatIsTooLongIsCutOffAndTheSearchGoesOn) {
  const Game game = unregistered<Marathon>();
  const Line start(game.start());
  for (const int threads : {1, 2}) {
    // Without exploration, each simulation makes the same line longer.
    const SearchOptions greedy{.exploration = 0, .firstPlayReduction = 1};
    MoveRequest request{.slot = 0, .line = &start, .variations = 1};
    netPlayer(game, ignorantNet(), greedy, 10'000, threads)(1)->think({&request, 1},
                                                                      {.nodes = 3000}, {});
    EXPECT_EQ(request.result.nodes, 3000U);
    EXPECT_GE(request.result.depth, threads == 1 ? kMaxGamePlies : 1);
  }
}

TEST(CustomGame, TheSolverFollowsThousandsOfPliesOnAllItsThreads) {
  const Game game = unregistered<Marathon>();
  const auto solver = Solver::create(game, {.tableBytes = 8 << 20, .threads = 2});
  EXPECT_EQ(solver->prove(game.start(), {}).verdict, Verdict::Loss);
}

/// The mover takes one mark, or all of the top rank's, and whoever takes the last one wins. Most of
/// its kinds of move are there only to make the action numbers large.
struct ManyMoves : TicTacToe {
  static inline const GameSpec kSpec = [] {
    GameSpec spec{.name = "many-moves", .board = {8, 8}, .start = "XXXX4/8/8/8/8/8/8/X7 w"};
    for (char piece = 'A'; piece <= 'Z'; ++piece)
      spec.moves.insert(spec.moves.end(), {placing(piece), leap(0, 0, piece)});
    return spec;
  }();

  static void legalMoves(const State& state, Moves& moves) {
    forEachSquare(state.white, [&](Square square) {
      moves.place(square, 'A');
      if (square > 0) moves.add(square, square, 'Z');
    });
  }

  static State after(State state, Move move) {
    state.white &= move.piece == 'Z' ? 1 : ~bit<Bits64>(move.to);
    state.mover = opponent(state.mover);
    return state;
  }

  static Result result(const State& /*state*/) { return Result::Unfinished; }
};

TEST(CustomGame, ASearchWithActionsOfOver11BitsAgreesWithMinimax) {
  const Game game = unregistered<ManyMoves>();
  ASSERT_GT(std::ranges::max(game.legalActions(game.start())), PackedMove::kNarrowMask);
  Minimax truth(game);
  truth.verdict(game.start());
  for (const Position& position : truth.positions(1)) {
    Search search(game, {.root = RootRule::Dirichlet, .dirichletAlpha = 1, .dirichletShare = 0.5F},
                  10'000);
    search.reset(position);
    search.begin(5000);
    runSearches(std::array{&search}, *ignorantNet()->evaluator(1));
    ASSERT_THAT(game.legalActions(position), testing::Contains(search.bestAction()));
    EXPECT_EQ(search.outlook().verdict, truth.verdict(position));
    EXPECT_EQ(truth.verdict(position, search.bestAction()), truth.verdict(position));
  }
}

TEST(CustomGame, AGridPastALimitNamesIt) {
  const auto names = [](const char* limit) {
    return testing::ThrowsMessage<std::length_error>(HasSubstr(limit));
  };
  EXPECT_THAT([] { return Grid<Bits128>({13, 13}); }, names("2 to 128 squares"));
  EXPECT_THAT([] { return Grid<Bits64>({9, 9}); }, names("needs a Grid<Bits128>"));
}

TEST(CustomGame, ItsFenNamesWhatIsWrong) {
  const auto refusal = [](const char* name, const std::string& fen) -> std::string {
    try {
      return toFen(Game(name), parseFen(Game(name), fen));
    } catch (const InputError& error) {
      return error.what();
    }
  };
  const std::string kings = "7k/8/8/8/8/8/8/K7 b";
  EXPECT_EQ(refusal("checkers", kings + " - 7 0 1"), kings + " - 7");
  EXPECT_THAT(refusal("checkers", kings), HasSubstr("ends before the piece that must jump again"));
  EXPECT_THAT(refusal("checkers", kings + " - 81"), HasSubstr("must be 0 to 80, not \"81\""));
  EXPECT_THAT(refusal("checkers", kings + " z9 0"), HasSubstr("must be a square or -"));
  EXPECT_THAT(refusal("checkers", "7q/8/8/8/8/8/8/K7 b - 0"), HasSubstr("not P, p, K, k or a"));
  EXPECT_THAT(refusal("connect-four", "7/7/7/7/3P3/7 b"), HasSubstr("nothing under it"));
  EXPECT_THAT(refusal("connect-four", "7/7/7/7/7/7 w 4 4"), HasSubstr("write \"moves\" before"));
}

TEST(CustomGame, AWinOnTheLastPlyOfACounterIsAWin) {
  const Game game("lines-of-action");
  const Position position = parseFen(game, "p6p/8/8/8/8/2P5/8/2P5 w 99");
  const auto resultAfter = [&](const char* move) {
    return game.result(game.after(position, parseMove(game, position, move)));
  };
  EXPECT_EQ(resultAfter("c1b2"), Result::WhiteWins);
  EXPECT_EQ(resultAfter("c1-d1"), Result::Draw);
}

TEST(CustomGame, TheTutorialIsAtMostAHundredLinesAndTheDocsShowAllOfIt) {
  const std::string source = contentOf(sourceFile("examples/games/connect_four.cpp"));
  EXPECT_LE(std::ranges::count(source, '\n'), 100);
  const std::string page = contentOf(sourceFile("docs/own-game.md"));
  for (const std::string& line : split(source, '\n')) {
    if (!line.starts_with("  // ")) {
      EXPECT_THAT(page, HasSubstr(line + '\n'));
    }
  }
}

}  // namespace
}  // namespace btz
