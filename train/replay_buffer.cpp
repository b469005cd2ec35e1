#include "train/replay_buffer.h"

#include <algorithm>

namespace btz {

void ReplayBuffer::add(SampleBlock block) {
  if (block.size() == 0) return;
  blocks_.push_back({.first = played_, .samples = std::move(block)});
  played_ = blocks_.back().end();
  while (blocks_.front().end() <= window().first) blocks_.pop_front();
}

PositionRange ReplayBuffer::window() const {
  const auto share = static_cast<std::uint64_t>(options_.window * static_cast<double>(played_));
  const std::uint64_t held = blocks_.empty() ? 0 : played_ - blocks_.front().first;
  const std::uint64_t size =
      std::min({std::max(share, options_.minWindow), options_.capacity, held});
  return {.first = played_ - size, .end = played_};
}

PositionRange ReplayBuffer::since(std::uint64_t first) const {
  return {.first = std::max(first, window().first), .end = played_};
}

std::uint64_t ReplayBuffer::allowance(std::uint64_t learned) const {
  const auto cap = static_cast<std::uint64_t>(options_.maxReuse * static_cast<double>(played_));
  return blocks_.empty() ? 0 : cap - std::min(cap, learned);
}

Sample ReplayBuffer::at(std::uint64_t number) const {
  const Block& block = *std::prev(std::ranges::upper_bound(blocks_, number, {}, &Block::first));
  return block.samples[number - block.first];
}

void ReplayBuffer::fill(Batch& batch, PositionRange range, Random random) const {
  for (int row = 0; row < batch.size(); ++row) {
    batch.set(row, at(range.first + random.below(range.size())), options_.mirror && row % 2 == 1);
  }
}

std::pair<PositionRange, std::string> ReplayBuffer::pack(std::uint64_t first) const {
  PositionRange range{.first = played_, .end = played_};
  std::string bytes;
  for (const Block& block : blocks_) {
    if (block.end() <= first) continue;
    range.first = std::min(range.first, block.first);
    bytes += block.samples.bytes();
  }
  return {range, std::move(bytes)};
}

}  // namespace btz
