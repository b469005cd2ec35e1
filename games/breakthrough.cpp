#include "games/breakthrough.h"

#include <map>
#include <memory>
#include <mutex>

namespace btz {
namespace {

const GameSpec kBreakthrough{
    .name = "breakthrough",
    .title = "Breakthrough",
    .credit = "Dan Troyka, 2000",
    .rules =
        "Get one pawn to the far side of the board, or take all of the other side's, and you win.\n"
        "A pawn goes one square forward, straight or diagonally, to an empty square.\n"
        "It takes only diagonally, and never has to. A pawn straight ahead just blocks it.",
    .victory = "broke through to the far rank",
    .moves = {directed(-1, 1), directed(0, 1), directed(1, 1)},
    .mirror = true,
    .sides = Sides::Opposite,
    .mayDraw = false,
    .shortMoves = true,
    // Whether a move captures, and whether its square is safe.
    .moveClasses = {1, 4}};

/// One board, with the texts that its spec points to.
struct Board {
  std::string name;
  std::string start;
  std::unique_ptr<GameRules> rules;
};

const GameRules& breakthroughOn(BoardSize size, int rows) {
  static std::mutex mutex;
  // Never destroyed, as `compiledRules` explains.
  static auto& boards = *new std::map<std::array<int, 3>, Board>();
  const std::scoped_lock lock(mutex);
  Board& board = boards[{size.width, size.height, rows}];
  if (board.rules) return *board.rules;

  board.name = kBreakthrough.name;
  if (size != BoardSize{8, 8} || rows != 2)
    board.name += concatenated("-", size.width, "x", size.height);
  if (rows != 2) board.name += concatenated("-", rows);
  std::vector<std::string> ranks(size.height, std::to_string(size.width));
  std::fill_n(ranks.begin(), rows, std::string(size.width, 'p'));
  std::fill_n(ranks.rbegin(), rows, std::string(size.width, 'P'));
  board.start = joined(ranks, "/") + " w";

  GameSpec spec = kBreakthrough;
  spec.name = board.name;
  spec.series = kBreakthrough.name;
  spec.board = size;
  spec.start = board.start;
  const auto compiled = [&]<class G>(G game) {
    return std::make_unique<CompiledGame<G>>(spec, game);
  };
  if (size.squares() <= 64) {
    board.rules = compiled(Breakthrough<Bits64>(size));
  } else {
    board.rules = compiled(Breakthrough<Bits128>(size));
  }
  return *board.rules;
}

/// breakthrough-WxH or breakthrough-WxH-R.
const GameRules* breakthroughNamed(std::string_view name) {
  const std::vector<std::string> parts = split(name, '-');
  if (parts[0] != kBreakthrough.name || parts.size() < 2 || parts.size() > 3) return nullptr;
  const std::vector<std::string> sides = split(parts[1], 'x');
  const auto width = parseInteger(sides.front());
  const auto height = parseInteger(sides.back());
  const auto rows = parseInteger(parts.size() == 3 ? parts[2] : "2");
  if (sides.size() != 2 || !width || !height || !rows) return nullptr;
  if (*width < 2 || *width > 11 || *height < 4 || *height > 11) {
    refuse("a ", *width, "x", *height,
           " board is not possible: it takes 2 to 11 files and 4 to 11 ranks");
  }
  if (const long long most = std::min(3LL, *height / 2); *rows < 1 || *rows > most) {
    refuse(*rows, " rows of pawns are not possible: ", *height, " ranks take 1 to ", most);
  }
  return &breakthroughOn({static_cast<int>(*width), static_cast<int>(*height)},
                         static_cast<int>(*rows));
}

const Registration kRegisteredBreakthrough({.spec = &kBreakthrough,
                                            .rules = []() -> const GameRules& {
                                              return breakthroughOn({.width = 8, .height = 8}, 2);
                                            },
                                            .variant = breakthroughNamed,
                                            .tested = BTZERO_TESTED});

}  // namespace
}  // namespace btz
