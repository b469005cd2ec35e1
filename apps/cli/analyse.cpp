#include "api/analyse.h"

#include <csignal>

#include "apps/cli/command_line.h"
#include "base/input_error.h"
#include "core/notation.h"

namespace btz {
namespace {

constexpr std::size_t kPliesShown = 8;

struct AnalyseArguments : AnalyseOptions {
  std::optional<std::string> file;
  std::optional<std::string> fen;
  std::optional<std::string> out;
  bool summary = false;
};

std::string chanceText(const RootMove& move) {
  return move.outlook.decided() ? outlookText(move.outlook)
                                : fmt::format("{:.1f}%", 100 * move.value.chanceToWin());
}

void printPosition(const PositionAnalysis& analysis) {
  const auto& [game, position, moves] = analysis;
  if (game.isOver(position)) {
    const std::optional<Side> winner = winnerOf(game.result(position));
    std::cout << (winner ? fmt::format("{} has won.\n", nameOf(*winner)) : "The game is drawn.\n");
    return;
  }
  const char* unit = game.spec().mayDraw ? " of a point" : " to win";
  std::cout << fmt::format(
      "In {}, {} to move: {}{}\n\nMove      Prior   Visits   Value       Chance  Line\n",
      game.name(), nameOf(position.mover), chanceText(moves[0]),
      moves[0].outlook.decided() ? "" : unit);
  for (const ExaminedMove& move : moves) {
    std::cout << fmt::format(
        "{:<8}{:>6.1f}%{:>9}{:>+8.3f}{:>13}  {}\n", moveText(game, position.mover, move.action),
        100 * move.prior, move.visits, move.value.expected(), chanceText(move),
        lineText(game, position,
                 std::span(move.line).first(std::min(kPliesShown, move.line.size()))));
  }
}

std::string headerOf(const ReadGame& read, const std::string& name) {
  for (const auto& [key, value] : read.record.headers) {
    if (key == name) return inQuotes(value);
  }
  return name;
}

std::string totalsText(const SideSummary& summary) {
  const auto& [moves, counts, meanLoss] = summary;
  return fmt::format("inaccuracies {}, mistakes {}, blunders {}; {:.1f}% of a win lost a move",
                     counts[1], counts[2], counts[3], 100 * meanLoss);
}

std::string reviewText(const ReviewedGame& reviewed) {
  const auto& [read, review, number] = reviewed;
  std::string text = fmt::format("Game {}: {} against {}, {}", number, headerOf(read, "White"),
                                 headerOf(read, "Black"), read.game.name());
  if (const std::optional<Side> winner = winnerOf(read.record.result)) {
    text += fmt::format(", won by {}", nameOf(*winner));
  }
  if (read.record.result == Result::Draw) text += ", drawn";
  text += read.flipped
              ? "\nThe record has the first player at the top, so its ranks are flipped here.\n"
              : "\n";
  const std::vector<int> numbers = moveNumbers(read.game, read.record.line);
  for (std::size_t ply = 0; const ReviewedMove& move : review.moves) {
    const std::string line = fmt::format(
        "{:>4}{:<4}{:<10}{:<18}{}", numbers[ply++], move.mover == Side::White ? "." : "...",
        moveText(read.game, move.mover, move.action) + markOf(move.judgement), evaluationText(move),
        adviceText(read.game, move));
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  if (!read.fault.empty()) text += fmt::format("The rest cannot be read: {}\n", read.fault);
  for (const Side side : {Side::White, Side::Black}) {
    const SideSummary summary = summaryOf(review, side);
    if (summary.moves > 0) text += fmt::format("{}: {}\n", nameOf(side), totalsText(summary));
  }
  return text + '\n';
}

std::string summaryText(const PlayerSummary& summary) {
  std::string text =
      fmt::format("{}: {} game{}, {} won, {}{} lost\nIn {} moves: {}\n", inQuotes(summary.name),
                  summary.games, summary.games == 1 ? "" : "s", summary.wins,
                  summary.draws > 0 ? fmt::format("{} drawn, ", summary.draws) : "", summary.losses,
                  summary.moves.moves, totalsText(summary.moves));
  if (!summary.worst.empty()) text += "  Game  Move              Lost  Better    Position\n";
  for (const GameMove& bad : summary.worst) {
    const Game& game = bad.game->read.game;
    const ReviewedMove& move = bad.move();
    text += fmt::format("{:>6}{:>4}{:<4}{:<10}{:>5.0f}%  {:<9} {}\n", bad.game->number,
                        bad.number(), move.mover == Side::White ? "." : "...",
                        moveText(game, move.mover, move.action) + markOf(move.judgement),
                        100 * move.loss, moveText(game, move.mover, move.best),
                        toFen(game, bad.before()));
  }
  return text + '\n';
}

/// An item at a time, since a large file's whole JSON would not fit in memory.
template <class Item>
void printAll(const std::vector<Item>& items, std::string (*textOf)(const Item&), const char* key,
              bool asJson) {
  if (asJson) std::cout << '"' << key << "\":[";
  for (const Item& item : items) {
    if (asJson && &item != items.data()) std::cout << ',';
    std::cout << (asJson ? jsonText(toJson(item)) : textOf(item));
  }
  if (asJson) std::cout << ']';
}

void printGames(const GamesAnalysis& analysis, const AnalyseArguments& arguments, bool json) {
  if (json) std::cout << '{';
  if (!arguments.summary) printAll(analysis.games, reviewText, "games", json);
  if (arguments.summary || arguments.player) {
    if (json && !arguments.summary) std::cout << ',';
    printAll(analysis.summaries(), summaryText, "players", json);
  }
  if (json) std::cout << "}\n";
}

void runAnalyse(const AnalyseArguments& arguments, Context& context) {
  if (arguments.fen) {
    context.show(analysePosition(*arguments.fen, arguments, context.backend), printPosition);
    return;
  }
  if (!arguments.file) throw InputError("analyse takes a FILE of games, or --fen");
  // A warning into a closed pipe must not end the program before --out is written.
  const auto onClosedPipe = std::signal(SIGPIPE, SIG_IGN);
  const GamesAnalysis analysis =
      analyseGames(*arguments.file, arguments.out, arguments, context.backend, context.monitor);
  std::signal(SIGPIPE, onClosedPipe);
  printGames(analysis, arguments, context.json);
  const std::vector<ReviewedGame>& games = analysis.games;
  const auto faulty = std::ranges::count_if(
      games, [](const ReviewedGame& game) { return !game.read.fault.empty(); });
  if (faulty > 0) {
    throw InputError("{} of {} games in {} could not be read to the end", faulty, games.size(),
                     *arguments.file);
  }
}

}  // namespace

void addAnalyse(CLI::App& app) {
  Command command(app, "analyse", "Go over games, or one position",
                  "games.pgn --out annotated.pgn");
  command.app().alias("analyze");
  AnalyseArguments& arguments = command.runs(runAnalyse);
  command.text("FILE", arguments.file, "PGN, SGF or plain moves; - is standard input");
  command.text("--fen", arguments.fen, "One position instead, with every legal move")
      ->excludes("FILE");
  command.text("--net", arguments.net, std::string(kNetHelp) + " (the default)");
  command.option("--game", arguments.game, "The game, where no header or net names it");
  command.number("--nodes", arguments.nodes, {1, 1e7},
                 "For each position (default: 10000, or 200000 for --fen)");
  command.threads(arguments.threads, "Games at once");
  command.option("--out", arguments.out, "Write the games as annotated PGN")
      ->check(endsIn({".pgn"}))
      ->needs("FILE");
  command
      .text("--player", arguments.player,
            "Only this player's games, with its totals and worst moves")
      ->needs("FILE");
  command.flag("--losses", arguments.losses, "Only the games that it lost")->needs("--player");
  command
      .flag("--summary", arguments.summary,
            "Each player's totals and worst moves, without the games")
      ->needs("FILE");
  command.jsonFlag("the review");
}

}  // namespace btz
