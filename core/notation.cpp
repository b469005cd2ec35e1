#include "core/notation.h"

#include <algorithm>
#include <utility>

#include "base/input_error.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr std::string_view kDigits = "0123456789";

Bits128& piecesOf(Position& position, Side side) {
  return side == position.mover ? position.mine : position.theirs;
}

Side parseSide(std::string_view field) {
  const std::string lower = lowerCase(field);
  if (lower != "w" && lower != "b") {
    throw InputError("the side to move is {}, not w or b", inQuotes(field));
  }
  return lower == "w" ? Side::White : Side::Black;
}

void readRank(const Game& game, std::string_view text, int rank, Position& position) {
  const BoardSize board = game.shape().board;
  long long file = 0;
  while (!text.empty() && file <= board.width) {
    const std::size_t digits = std::min(text.find_first_not_of(kDigits), text.size());
    if (digits > 0) {
      file += std::min(parseInteger(text.substr(0, digits)).value_or(99), 99LL);
    } else if (text[0] != 'P' && text[0] != 'p') {
      throw InputError("rank {} holds {}, which is not P, p or a number", rank + 1,
                       inQuotes(text.substr(0, 1)));
    } else if (++file <= board.width) {
      const Square square = rank * board.width + static_cast<int>(file) - 1;
      piecesOf(position, text[0] == 'P' ? Side::White : Side::Black) |=
          bit<Bits128>(board.seenBy(position.mover, square));
    }
    text.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  if (file != board.width) {
    throw InputError("rank {} has too {} squares: {} has {} files", rank + 1,
                     file < board.width ? "few" : "many", game.name(), board.width);
  }
}

Position readFields(const Game& game, std::span<const std::string> fields) {
  if (fields.size() < 2) throw InputError("it needs the ranks, then w or b for the side to move");
  const std::vector<std::string> ranks = split(fields[0], '/');
  const int height = game.shape().board.height;
  if (std::ssize(ranks) != height) {
    throw InputError("it has {} ranks, and {} has {}", ranks.size(), game.name(), height);
  }
  Position position{.mover = parseSide(fields[1])};
  for (int rank = 0; rank < height; ++rank) {
    readRank(game, ranks[height - 1 - rank], rank, position);
  }
  return game.visit(position, [&](const auto& rules, auto state) {
    const std::size_t taken = rules.readFenFields(fields.subspan(2), state);
    for (const std::string& rest : fields.subspan(2 + taken)) {
      if (rest != "-" && !parseInteger(rest)) throw InputError("{} is left over", inQuotes(rest));
    }
    return state.template as<Bits128>();
  });
}

std::string rankText(BoardSize board, Position position, int rank) {
  std::string text;
  int empties = 0;
  const auto endRun = [&] {
    if (empties > 0) text += std::to_string(std::exchange(empties, 0));
  };
  for (int file = 0; file < board.width; ++file) {
    const auto square = bit<Bits128>(board.seenBy(position.mover, rank * board.width + file));
    if (((position.mine | position.theirs) & square) == 0) {
      ++empties;
    } else {
      endRun();
      text += (piecesOf(position, Side::White) & square) != 0 ? 'P' : 'p';
    }
  }
  endRun();
  return text;
}

std::pair<std::optional<Square>, std::optional<Square>> squaresOf(const Game& game,
                                                                  const Position& position,
                                                                  std::string_view text) {
  // No board has a file x, so that letter can only mark a capture.
  std::string plain = lowerCase(trimmed(text));
  // Word processors make dashes of hyphens, and books write a capture with a times sign.
  for (const std::string_view sign : {"–", "—", "×"}) {
    if (const std::size_t at = plain.find(sign); at != std::string::npos)
      plain.erase(at, sign.size());
  }
  std::erase_if(plain, [](char letter) {
    return std::string_view("-x:*!?#+ ").find(letter) != std::string_view::npos;
  });
  const std::size_t middle = std::min(plain.find_first_not_of(kDigits, 1), plain.size());
  const auto from = game.shape().board.named(plain.substr(0, middle), position.mover);
  const auto to = game.shape().board.named(plain.substr(middle), position.mover);
  return {from, to};
}

}  // namespace

std::string toFen(const Game& game, const Position& position) {
  const BoardSize board = game.shape().board;
  std::string fen;
  for (int rank = board.height - 1; rank >= 0; --rank) {
    fen += rankText(board, position, rank) + (rank > 0 ? "/" : " ");
  }
  fen += position.mover == Side::White ? 'w' : 'b';
  return fen + game.visit(position, [](const auto& rules, const auto& state) {
    return rules.fenFields(state);
  });
}

Position parseFen(const Game& game, std::string_view fen) {
  try {
    return readFields(game, words(fen));
  } catch (const InputError& error) {
    throw InputError("bad FEN {}: {}", inQuotes(fen), error.what());
  }
}

std::optional<Game> boardOfFen(std::string_view fen) {
  // What chess programs append is "0 1" or "- - 0 1", never a count of moves and then a square.
  if (const auto fields = words(fen);
      fields.size() >= 4 && parseInteger(fields[2]) && !parseInteger(fields[3])) {
    return Game("dualthru");
  }
  const std::size_t ranks = std::ranges::count(fen, '/') + 1;
  for (int files = 2; files <= 11; ++files) {
    try {
      Game game(fmt::format("breakthrough-{}x{}", files, ranks));
      parseFen(game, fen);
      return game;
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

std::string moveText(const Game& game, Side mover, Action action) {
  const std::optional<Step> step = game.step(action);
  if (!step) return {};
  const BoardSize board = game.shape().board;
  return board.name(step->from, mover) + board.name(step->to, mover);
}

std::string lineText(const Game& game, Position position, std::span<const Action> actions) {
  std::vector<std::string> moves;
  for (const Action action : actions) {
    moves.push_back(moveText(game, position.mover, action));
    position = game.after(position, action);
  }
  return joined(moves, " ");
}

std::optional<Action> findMove(const Game& game, const Position& position, std::string_view text) {
  const auto [from, to] = squaresOf(game, position, text);
  for (const Action action : game.legalActions(position)) {
    if (from != action / game.shape().actionsPerSquare) continue;
    if (const auto step = game.step(action); step && to == step->to) return action;
  }
  return std::nullopt;
}

Action parseMove(const Game& game, const Position& position, std::string_view text) {
  if (const auto action = findMove(game, position, text)) return *action;
  throw InputError("{} is not a legal move in {}: {}", inQuotes(text), toFen(game, position),
                   whyIllegal(game, position, text));
}

std::string whyIllegal(const Game& game, const Position& position, std::string_view text) {
  if (game.winner(position)) return "the game is over";
  const BoardSize board = game.shape().board;
  const auto [from, to] = squaresOf(game, position, text);
  if (!from || !to)
    return fmt::format("it names no two squares of the {}x{} board", board.width, board.height);
  const std::string start = board.name(*from, position.mover);
  if ((position.mine & bit<Bits128>(*from)) == 0) {
    return fmt::format("{} holds no {} pawn", start, nameOf(position.mover));
  }
  std::vector<std::string> reached;
  for (const Action action : game.legalActions(position)) {
    if (const auto step = game.step(action); step && step->from == from) {
      reached.push_back(board.name(step->to, position.mover));
    }
  }
  if (reached.empty()) return fmt::format("the pawn on {} cannot move", start);
  std::ranges::sort(reached);
  return fmt::format("the pawn on {} can only go to {}", start, joined(reached, ", "));
}

std::string outlookText(Outlook outlook) {
  return fmt::format("{} in {}", outlook.won() ? "wins" : "loses", outlook.winnersMoves());
}

}  // namespace btz
