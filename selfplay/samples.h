#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/game.h"
#include "mcts/search.h"
#include "selfplay/position_codec.h"

namespace btz {

/// A position, and what a net should say about it.
struct Sample {
  Position position;
  Value value;
  /// Empty where every move loses.
  Policy policy;
};

/// Samples packed into some 50 bytes each, the same in memory and on disk.
class SampleBlock {
 public:
  explicit SampleBlock(const Game& game) : codec_(game), mayDraw_(game.spec().mayDraw) {}

  /// From what `bytes` returned, in this or an earlier version. Throws InputError if these are not
  /// samples of this game.
  SampleBlock(const Game& game, std::string bytes);

  /// Rounds the value and the shares, and drops moves with a share under a thousandth.
  void add(const Sample& sample);
  void append(const SampleBlock& other);

  [[nodiscard]] std::size_t size() const { return starts_.size(); }
  [[nodiscard]] Sample operator[](std::size_t index) const;
  /// Asks the processor to fetch a sample that will soon be read.
  void prefetch(std::size_t index) const {
    __builtin_prefetch(&bytes_[starts_[index]]);
    __builtin_prefetch(&bytes_[std::min(starts_[index] + 48, bytes_.size())]);
  }

  /// Whether their game has draws.
  [[nodiscard]] bool mayDraw() const { return mayDraw_; }
  [[nodiscard]] std::string_view bytes() const { return bytes_; }

  void shrinkToFit();

 private:
  PositionCodec codec_;
  bool mayDraw_;
  std::string bytes_;
  std::vector<std::size_t> starts_;
};

/// Finished games, one or many: how samples travel from self-play to the replay buffer.
struct GameBatch {
  /// Those of the games' restarts too.
  SampleBlock samples;
  std::uint64_t games = 0;
  // Of the games as they were first played.
  std::uint64_t whiteWins = 0;
  std::uint64_t draws = 0;
  std::uint64_t plies = 0;

  void append(const GameBatch& other);
};

}  // namespace btz
