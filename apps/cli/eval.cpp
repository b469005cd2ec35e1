
#include "api/exact.h"
#include "api/ladder.h"
#include "apps/cli/command_line.h"

namespace btz {
namespace {

struct EvalArguments : EvalOptions {
  bool ladder = false;
  double ladderMost = 1024;
  bool exact = false;
  int positions = 500;
};

void printMatch(const EvalResult& result) {
  const auto& [setup, match, sprt, repeatedGames, snapshot] = result;
  const std::array labels{setup.players[0].label, setup.players[1].label};
  const Score& score = match.score;
  std::cout << fmt::format("{} against {}: {}\n", labels[0], labels[1], describe(score));
  if (score.games() == 0) return;
  const auto [lost, split, won] = score.pairResults();
  std::cout << fmt::format(
      "As White {:.1f}%, as Black {:.1f}%. Pairs: {} won, {} split, {} lost.\n",
      100 * match.shareAs(Side::White).share, 100 * match.shareAs(Side::Black).share, won, split,
      lost);
  if (score.draws > 0) {
    std::cout << fmt::format("Games: {} won, {} drawn, {} lost.\n", score.wins(), score.draws,
                             score.losses());
  }
  std::cout << fmt::format("Time a move: {} against {}.\n", describe(match.times[0]),
                           describe(match.times[1]));
  for (int player = 0; player < 2; ++player) {
    if (match.forfeits[player] == 0) continue;
    std::cout << fmt::format("Forfeited by {}: {}\n", labels[player], match.forfeits[player]);
  }
  if (sprt) {
    std::cout << fmt::format("SPRT {}: log-likelihood ratio {:+.2f}, with bounds at ±{:.2f}.\n",
                             verdictOf(*sprt, score), sprt->llr(score), sprt->bound());
  }
}

std::string limitsOf(const PlayerSpec& spec) {
  if (spec.temperature || spec.source == "random") return "no search";
  return spec.level ? fmt::format("level {}", *spec.level) : spec.timeControl.text();
}

std::string notesOf(const EvalResult& result) {
  const MatchResult& match = result.match;
  std::string notes = limitsOf(result.setup.players[0]);
  if (match.score.draws > 0) notes += fmt::format("; {} drawn", match.score.draws);
  if (match.forfeits[0] > 0) notes += fmt::format("; forfeited {}", match.forfeits[0]);
  if (match.forfeits[1] > 0) notes += fmt::format("; won {} by forfeit", match.forfeits[1]);
  if (result.sprt) notes += fmt::format("; SPRT {}", verdictOf(*result.sprt, match.score));
  return notes;
}

void printTable(const EvalTable& table) {
  std::size_t width = std::string_view("Player").size();
  for (const EvalResult& result : table.matches)
    width = std::max(width, result.setup.players[0].label.size());
  const auto row = [&](const auto& name, const auto& games, const std::array<std::string, 4>& cells,
                       const std::string& notes) {
    std::cout << fmt::format("{:<{}}{:>7}  {:<22}{:<22}{:<22}{:<20}{}\n", name, width, games,
                             cells[0], cells[1], cells[2], cells[3], notes);
  };
  const std::string* opponent = nullptr;
  for (const EvalResult& result : table.matches) {
    const auto& [player, against] = result.setup.players;
    if (opponent == nullptr || *opponent != against.label) {
      std::cout << fmt::format("{}Against {} ({}), with 95% intervals:\n",
                               opponent != nullptr ? "\n" : "", against.label, limitsOf(against));
      row("Player", "Games", {"Score", "As White", "As Black", "Elo"}, "Limits");
      opponent = &against.label;
    }
    const MatchResult& match = result.match;
    row(player.label, match.score.games(),
        {describe(estimateShare(match.score)), describe(match.shareAs(Side::White)),
         describe(match.shareAs(Side::Black)), describe(estimateElo(match.score))},
        notesOf(result));
  }
}

std::string factorText(double factor) {
  return fmt::format("{:.{}f}", factor, factor < 10 ? 2 : 0);
}

std::string conclusion(const EvenFactor& even) {
  const auto& [factor, low, high] = even;
  if (factor && low && high) {
    return fmt::format("needs {} times as long to hold even [{}, {}]", factorText(*factor),
                       factorText(*low), factorText(*high));
  }
  if (low) return fmt::format("needs over {} times as long to hold even", factorText(*low));
  if (high) return fmt::format("needs under {} times as long to hold even", factorText(*high));
  return "may hold even at any of these times; more games would tell";
}

void printLadder(const LadderResult& result) {
  const auto& [setup, seconds, rungs, times, even, forfeits] = result;
  const std::array labels{setup.players[0].label, setup.players[1].label};
  std::cout << fmt::format("{} at {:g} ms a move, against {} at\n", labels[0], 1000 * seconds,
                           labels[1]);
  for (const auto& [factor, score] : rungs) {
    std::cout << fmt::format("{:>10g} ms: {}; took {} against {}\n", 1000 * factor * seconds,
                             describe(score), describe(times.at(factor)[0]),
                             describe(times.at(factor)[1]));
  }
  if (forfeits > 0) std::cout << fmt::format("Forfeited games: {}\n", forfeits);
  std::cout << fmt::format("{} {}.\n", labels[1], conclusion(even));
}

void printAccuracy(const ExactResult& result) {
  std::cout << fmt::format(
      "{} solved positions of {}; {} are wins that a move can spoil.\n\n{:<20}{:>14}{:>22}\n",
      result.positions, result.game, result.spoilableWins, "", "Keeps the win",
      "Value's sign is right");
  const auto row = [](const std::string& label, const Accuracy& accuracy) {
    std::cout << fmt::format("{:<20}{:>13.1f}%{:>21.1f}%\n", label, 100 * accuracy.keepsWin,
                             100 * accuracy.rightSign);
  };
  row("By chance", result.byChance);
  row("Without search", result.withoutSearch);
  row(fmt::format("With {} nodes", result.nodes), result.withSearch);
}

void runEval(const EvalArguments& arguments, Context& context) {
  auto& [backend, monitor, json] = context;
  if (arguments.exact) {
    context.show(measureAccuracy(arguments, arguments.positions, backend, monitor), printAccuracy);
  } else if (arguments.ladder) {
    context.show(measureTimeOdds(arguments, arguments.ladderMost, backend, monitor), printLadder);
  } else if (const EvalTable table = evaluate(arguments, backend, monitor);
             arguments.snapshots || arguments.players.size() > 1 ||
             arguments.opponents.size() > 1) {
    context.show(table, printTable);
  } else {
    context.show(table.matches[0], printMatch);
  }
}

}  // namespace

void addEval(CLI::App& app) {
  Command command(app, "eval",
                  "Play a match, or each of several players against each of several opponents",
                  "runs/quick --against baseline,movetime=100");
  EvalArguments& arguments = command.runs(runEval);
  command.text("PLAYER", arguments.players, kPlayerHelp)->default_str("shipped");
  command
      .list("--against", arguments.opponents, "An opponent, named in the same way; may be repeated")
      ->default_str("baseline");
  command.flag("--snapshots", arguments.snapshots,
               "A run directory among the players stands for all its snapshots");
  command.option("--data", arguments.data, "Also write the results to this CSV file")
      ->check(endsIn({".csv"}));
  command.number("--games", arguments.games, kGamesRange,
                 "Games; each opening is played with both colours (default: 200; at most 20000 "
                 "for --sprt, 40 a rung for --ladder)");
  command.limits(arguments, "10, or 1 for --ladder");
  command.matchOptions(arguments);
  command
      .option("--openings-out", arguments.openingsOut, "Write the openings to this file, as FENs")
      ->check(endsIn({".txt", ".epd", ".fen"}))
      ->excludes("--openings");
  command
      .number("--sprt", arguments.sprt, {-2000, 2000},
              "LOW,HIGH: stop once it is clear which of these the lead in Elo is nearer")
      ->delimiter(',')
      ->allow_extra_args(false);
  command
      .number("--sprt-error", arguments.sprtError, {0.0001, 0.4},
              "How often that may be wrong, either way")
      ->needs("--sprt");
  command
      .flag("--ladder", arguments.ladder, "Find how much more time the opponent needs to hold even")
      ->excludes("--sprt", "--openings-out", "--snapshots", "--data");
  command
      .number("--ladder-max", arguments.ladderMost, {1, 1e6},
              "The highest multiple of the time to try")
      ->needs("--ladder");
  command
      .flag("--exact", arguments.exact,
            "Instead of playing, measure a net's accuracy in solved positions (with --nodes: 200)")
      ->excludes("--against", "--games", "--movetime", "--depth", "--clock", "--openings",
                 "--opening-plies", "--openings-out", "--pgn", "--engine-log", "--sprt", "--ladder",
                 "--snapshots", "--data");
  command.number("--positions", arguments.positions, {1, 1e5}, "How many of those")
      ->needs("--exact");
  command.jsonFlag("the result");
}

}  // namespace btz
