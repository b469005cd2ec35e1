#include "storage/stored_run.h"

#include "base/system/log.h"
#include "storage/upgrade.h"

namespace btz {
namespace {

/// Nothing, with a warning, if it is damaged or gone.
std::optional<SampleBlock> readSamples(const RunLayout& run, SampleRange range, const Game& game) {
  const fs::path path = run.sampleFile(range.first, range.end);
  std::string bytes;
  try {
    if (!isPresent(path)) throw DamagedFile("{} is gone", path.string());
    bytes = readChecksummed(path, kSampleFileHeader);
  } catch (const DamagedFile& error) {
    logWarning("going on without {} positions: {}", range.size(), error.what());
    return std::nullopt;
  }
  // The checksum is sound, so a fault here means that the game has changed.
  try {
    SampleBlock block(game, std::move(bytes));
    if (block.size() != range.size()) throw InputError("it holds {} positions", block.size());
    return block;
  } catch (const InputError& error) {
    throw InputError("{} does not fit {} as this program has it: {}", path.string(), game.name(),
                     error.what());
  }
}

}  // namespace

std::optional<Checkpoint> newestCheckpoint(const RunLayout& run) {
  const std::vector<std::uint64_t> generations = generationsIn(run.checkpoints());
  for (std::size_t index = generations.size(); index-- > 0;) {
    try {
      return readCheckpoint(run.checkpoint(generations[index]));
    } catch (const DamagedFile& error) {
      logWarning("passing over a checkpoint: {}", error.what());
    }
  }
  return std::nullopt;
}

ReplayBuffer readBuffer(const RunLayout& run, const BufferOptions& options,
                        Checkpoint& checkpoint) {
  std::vector<SampleBlock> blocks;
  std::uint64_t held = 0;
  for (const SampleRange range : std::exchange(checkpoint.sampleFiles, {})) {
    std::optional<SampleBlock> block = readSamples(run, range, checkpoint.state.best.game);
    if (!block) continue;
    blocks.push_back(std::move(*block));
    checkpoint.sampleFiles.push_back(range);
    held += range.size();
  }
  // Older samples move up to close a gap, so that the buffer's numbers have none.
  const std::uint64_t played = checkpoint.state.totals.positions;
  ReplayBuffer buffer(options, played - std::min(played, held));
  for (SampleBlock& block : blocks) buffer.add(std::move(block));
  return buffer;
}

StoredRun::StoredRun(const RunLayout& run, const ConfigSchema& schema) {
  const fs::path path = lastConfigOf(run);
  config = parseStoredConfig(schema, readText(path, kMaxConfigBytes), path.string());
  std::optional<Checkpoint> checkpoint = newestCheckpoint(run);
  if (checkpoint && checkpoint->state.best.game.name() == config.game) {
    config.lineage = lineageOf(checkpoint->state);
    buffer = readBuffer(run, config.buffer, *checkpoint);
  }
}

}  // namespace btz
