#pragma once

#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/input_error.h"
#include "base/io/temporary_folder.h"
#include "core/game.h"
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

/// Every registered game, and Breakthrough in each width of word and at each extreme of size.
std::vector<Game> assortedGames();
std::vector<Game> builtInGames();
/// The assorted games, each with all its extra planes and move classes.
std::vector<Game> fullySeenGames();

const ConfigSchema& testSchema();
Config configWith(const std::vector<std::string>& settings);

inline LearnerSpec cpuSpec(Config config, Families families) {
  config.inference.device = Device::Cpu;
  return config.learnerSpec(familyOf(families, config.net));
}

/// Matches a function that throws an InputError with this text in it.
inline auto isRefused(const std::string& cause) {
  return testing::ThrowsMessage<InputError>(testing::HasSubstr(cause));
}

}  // namespace btz
