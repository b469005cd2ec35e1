#include "selfplay/workers/shard.h"

#include <charconv>

#include <zstd.h>

#include "base/io/bytes.h"
#include "base/io/checksummed_file.h"
#include "base/text.h"

namespace btz {
namespace {

constexpr FileHeader kShardHeader{.kind = "btzero shard", .version = 2};
constexpr std::size_t kMaxShardBytes = 1 << 30;
/// Samples are packed already: higher levels cost a worker time and save little.
constexpr int kCompressionLevel = 1;

std::string compressed(std::string_view bytes) {
  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size =
      ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), kCompressionLevel);
  if (ZSTD_isError(size) != 0) throw std::runtime_error(ZSTD_getErrorName(size));
  packed.resize(size);
  return packed;
}

std::string decompressed(std::string_view packed) {
  // The codes for "unknown" and "error" are the two largest numbers.
  const unsigned long long size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  if (size > kMaxShardBytes) throw InputError("its games are too large, or not compressed");
  std::string bytes(size, '\0');
  if (ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) != size) {
    throw InputError("its games cannot be unpacked");
  }
  return bytes;
}

}  // namespace

std::string ShardName::text() const {
  return fmt::format("g{}-w{:016x}-n{}-{}games.shard", generation, worker, sequence, games);
}

std::optional<ShardName> ShardName::parse(const std::string& text) {
  const std::vector<std::string> parts = split(text, '-');
  if (parts.size() != 4) return std::nullopt;
  const auto numberIn = [](std::string_view part, std::size_t letters, int base) {
    std::uint64_t number = 0;
    part.remove_prefix(std::min(letters, part.size()));
    std::from_chars(part.begin(), part.end(), number, base);
    return number;
  };
  const ShardName name{.generation = numberIn(parts[0], 1, 10),
                       .worker = numberIn(parts[1], 1, 16),
                       .sequence = numberIn(parts[2], 1, 10),
                       .games = numberIn(parts[3], 0, 10)};
  return name.text() == text ? std::optional(name) : std::nullopt;
}

fs::path writeShard(const fs::path& folder, const ShardName& name, std::uint64_t runId,
                    const GameBatch& batch) {
  std::string content;
  appendBytes(content, runId);
  appendBytes(content, name);
  appendBytes(content, batch.whiteWins);
  appendBytes(content, batch.plies);
  if (batch.samples.mayDraw()) appendBytes(content, batch.draws);
  fs::path path = folder / name.text();
  writeChecksummed(path, kShardHeader, content + compressed(batch.samples.bytes()));
  return path;
}

GameBatch readShard(const fs::path& path, std::uint64_t runId, const Game& game) {
  const std::string content = readChecksummed(path, kShardHeader, kMaxShardBytes);
  try {
    ByteReader reader(content);
    if (reader.read<std::uint64_t>() != runId) throw InputError("it belongs to another run");
    const auto name = reader.read<ShardName>();
    if (name.text() != path.filename()) throw InputError("it is a copy of {}", name.text());
    const auto whiteWins = reader.read<std::uint64_t>();
    const auto plies = reader.read<std::uint64_t>();
    const auto draws = game.spec().mayDraw ? reader.read<std::uint64_t>() : 0;
    if (whiteWins > name.games) throw InputError("it counts more wins than games");
    if (draws > name.games - whiteWins) throw InputError("it counts more draws than games");
    return {.samples = SampleBlock(game, decompressed(reader.rest())),
            .games = name.games,
            .whiteWins = whiteWins,
            .draws = draws,
            .plies = plies};
  } catch (const InputError& error) {
    throw DamagedFile("{}: {}", path.string(), error.what());
  }
}

}  // namespace btz
