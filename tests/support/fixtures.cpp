#include "tests/support/fixtures.h"

#include "base/text.h"
#include "core/notation.h"
#include "core/registry.h"
#include "tests/support/fakes.h"

namespace btz {

fs::path sourceFile(const std::string& path) { return fs::path(BTZERO_SOURCE_DIR) / path; }

std::string contentOf(const fs::path& path) { return readFile(path, 1 << 30); }

std::vector<std::vector<std::string>> dataRows(const std::string& name) {
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line :
       split(trimmed(contentOf(sourceFile("tests/data/" + name))), '\n')) {
    rows.push_back(split(line, '\t'));
  }
  rows.erase(rows.begin());
  return rows;
}

std::vector<SolvedPosition> solvedPositions(const Game& game) {
  std::vector<SolvedPosition> solved;
  for (const auto& row : dataRows("solved.tsv")) {
    if (row[0] != game.name()) continue;
    solved.push_back({.fen = row[1],
                      .position = parseFen(game, row[1]),
                      .won = row[2] == "win",
                      .winningMoves = words(row[3])});
  }
  return solved;
}

std::vector<Position> randomPositions(const Game& game, int games, std::uint64_t seed) {
  std::vector<Position> positions;
  Random random(seed);
  for (int played = 0; played < games; ++played) {
    for (Position position = game.start(); !game.isOver(position);) {
      positions.push_back(position);
      const ActionList legal = game.legalActions(position);
      position = game.after(position, legal[random.below(legal.size())]);
    }
  }
  return positions;
}

std::vector<Game> builtInGames() {
  std::vector<Game> games = registeredGames();
  std::erase_if(games, [](const Game& game) { return !game.spec().shortMoves; });
  return games;
}

std::vector<Game> assortedGames() {
  std::vector<Game> games = registeredGames();
  for (const char* board : {"2x4", "5x5", "5x11", "11x11-3"}) {
    games.emplace_back(std::string("breakthrough-") + board);
  }
  return games;
}

std::vector<Game> fullySeenGames() {
  std::vector<Game> games = assortedGames();
  for (Game& game : games)
    game = game.seenWith(game.rules().extraPlanes(), game.rules().moveClasses());
  return games;
}

const ConfigSchema& testSchema() {
  static const ConfigSchema kSchema(fakeBackend().families);
  return kSchema;
}

Config configWith(const std::vector<std::string>& settings) {
  return testSchema().parse("", "test", settings);
}

}  // namespace btz
