#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/input_error.h"
#include "core/game.h"
#include "io/files.h"
#include "train/config/schema.h"

namespace btz {

fs::path sourceFile(const std::string& path);
std::string contentOf(const fs::path& path);

/// The rows of a file in tests/data, without its header.
std::vector<std::vector<std::string>> dataRows(const std::string& name);

struct SolvedPosition {
  std::string fen;
  Position position;
  bool won;
  std::vector<std::string> winningMoves;
};
std::vector<SolvedPosition> solvedPositions(const Game& game);

/// Every unfinished position of that many random games.
std::vector<Position> randomPositions(const Game& game, int games, std::uint64_t seed = 1);

/// Games that between them have each width of word, each extreme of size, and two-move turns.
std::vector<Game> assortedGames();

const ConfigSchema& testSchema();
Config configWith(const std::vector<std::string>& settings);

class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  fs::path operator/(const std::string& name) const { return path_ / name; }

 private:
  fs::path path_;
};

/// Matches a function that throws an InputError with this text in it.
inline auto isRefused(const std::string& cause) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

}  // namespace btz
