#include "selfplay/samples.h"

#include <algorithm>
#include <cmath>

#include "base/io/bytes.h"

namespace btz {
namespace {

constexpr float kSmallestShare = 0.001F;

void readSample(ByteReader& reader, const PositionCodec& codec, Sample& sample) {
  codec.read(reader, sample.position);
  sample.value = Value(static_cast<float>(reader.read<std::int16_t>()) / INT16_MAX);

  sample.policy.clear();
  float sum = 0;
  for (int moves = reader.read<std::uint8_t>(); moves > 0; --moves) {
    const auto action = reader.read<Action>();
    const float root = reader.read<std::uint8_t>();
    sample.policy.push({.action = action, .share = root * root});
    sum += root * root;
  }
  for (ActionShare& move : sample.policy) move.share /= sum;
}

// Version 1 had a layout of its own for the built-in games. These are the bits of its first byte.
constexpr unsigned kHasThirdSet = 2;
constexpr unsigned kMovesLeftShift = 2;

/// Only that layout has the moves left in the turn, and they are never 0.
bool hasEarlierLayout(std::string_view bytes) {
  return !bytes.empty() && ByteReader(bytes).read<std::uint8_t>() >> kMovesLeftShift != 0;
}

/// The third set is now the game's last, and Dualthru's third says that two moves are left.
std::string inCurrentLayout(const Game& game, std::string_view bytes) {
  const std::size_t setBytes = (game.shape().board.squares() + 7) / 8;
  const PositionCodec codec(game);
  std::string current;
  for (ByteReader reader(bytes); !reader.rest().empty();) {
    const unsigned flags = reader.read<std::uint8_t>();
    Position position{.mover = flags % 2 == 1 ? Side::Black : Side::White};
    position.sets[0] = reader.read<Bits128>(setBytes);
    position.sets[1] = reader.read<Bits128>(setBytes);
    if (flags >> kMovesLeftShift == 2) position.sets[2] = game.spec().cells;
    if ((flags & kHasThirdSet) != 0)
      position.sets[game.rules().sets() - 1] = reader.read<Bits128>(setBytes);
    codec.append(current, position);
    const std::string_view valueAndCount = reader.take(3);
    current += valueAndCount;
    current += reader.take(3UL * static_cast<std::uint8_t>(valueAndCount.back()));
  }
  return current;
}

}  // namespace

SampleBlock::SampleBlock(const Game& game, std::string bytes) : SampleBlock(game) {
  bytes_ = std::move(bytes);
  if (hasEarlierLayout(bytes_)) bytes_ = inCurrentLayout(game, bytes_);
  Sample sample;
  for (ByteReader reader(bytes_); !reader.rest().empty();) {
    starts_.push_back(bytes_.size() - reader.rest().size());
    readSample(reader, codec_, sample);
    if (!game.rules().inRange(sample.position)) throw InputError("it holds an impossible position");
    for (const ActionShare& move : sample.policy) {
      if (move.action >= game.shape().actions() || !(move.share > 0)) {
        throw InputError("it holds an impossible move");
      }
    }
  }
}

void SampleBlock::add(const Sample& sample) {
  starts_.push_back(bytes_.size());
  codec_.append(bytes_, sample.position);
  appendBytes(bytes_, static_cast<std::int16_t>(std::lround(sample.value.expected() * INT16_MAX)));

  const auto kept = [](const ActionShare& move) { return move.share >= kSmallestShare; };
  appendBytes(bytes_, static_cast<std::uint8_t>(std::ranges::count_if(sample.policy, kept)));
  for (const ActionShare& move : sample.policy) {
    if (!kept(move)) continue;
    appendBytes(bytes_, move.action);
    // As a square root, so that one byte resolves the small shares too.
    appendBytes(bytes_, static_cast<std::uint8_t>(std::lround(std::sqrt(move.share) * UINT8_MAX)));
  }
}

void SampleBlock::append(const SampleBlock& other) {
  for (const std::size_t start : other.starts_) starts_.push_back(bytes_.size() + start);
  bytes_ += other.bytes_;
}

Sample SampleBlock::operator[](std::size_t index) const {
  ByteReader reader(bytes().substr(starts_[index]));
  Sample sample;
  readSample(reader, codec_, sample);
  return sample;
}

void GameBatch::append(const GameBatch& other) {
  samples.append(other.samples);
  games += other.games;
  whiteWins += other.whiteWins;
  draws += other.draws;
  plies += other.plies;
}

void SampleBlock::shrinkToFit() {
  bytes_.shrink_to_fit();
  starts_.shrink_to_fit();
}

}  // namespace btz
