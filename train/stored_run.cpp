#include "train/stored_run.h"

#include <spdlog/spdlog.h>

#include "base/input_error.h"

namespace btz {

std::optional<Checkpoint> newestCheckpoint(const RunLayout& run) {
  const std::vector<std::uint64_t> generations = generationsIn(run.checkpoints());
  for (std::size_t index = generations.size(); index-- > 0;) {
    try {
      return readCheckpoint(run.checkpoint(generations[index]));
    } catch (const InputError& error) {
      spdlog::warn("passing over a checkpoint: {}", error.what());
    }
  }
  return std::nullopt;
}

ReplayBuffer readBuffer(const RunLayout& run, const BufferOptions& options,
                        Checkpoint& checkpoint) {
  std::vector<PositionRange>& chunks = checkpoint.chunks;
  ReplayBuffer buffer(options,
                      chunks.empty() ? checkpoint.state.progress.positions : chunks[0].first);
  for (const PositionRange range : std::exchange(chunks, {})) {
    const fs::path path = run.chunk(range.first, range.end);
    try {
      SampleBlock block(checkpoint.state.best.game, readSealed(path, kChunkSeal));
      if (block.size() != range.size()) {
        throw InputError("{} holds {} positions", path.string(), block.size());
      }
      buffer.add(std::move(block));
      chunks.push_back(range);
    } catch (const InputError& error) {
      spdlog::warn("going on without the positions before number {}: {}", range.end, error.what());
      buffer = ReplayBuffer(options, range.end);
      chunks.clear();
    }
  }
  return buffer;
}

StoredRun::StoredRun(const RunLayout& run, const ConfigSchema& schema) {
  config = schema.parse(readFile(run.config(), ConfigSchema::kMaxFileBytes), run.config().string());
  std::optional<Checkpoint> checkpoint = newestCheckpoint(run);
  if (checkpoint && checkpoint->state.best.game.name() == config.game) {
    buffer = readBuffer(run, config.buffer, *checkpoint);
  }
}

}  // namespace btz
