#include "io/sealed_file.h"

#include <zlib.h>

#include "io/bytes.h"

namespace btz {

std::uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

void writeSealed(const fs::path& path, const Seal& seal, std::string_view content) {
  std::string bytes(seal.kind);
  appendBytes(bytes, seal.version);
  appendBytes(bytes, checksum(content));
  bytes += content;
  writeAtomically(path, bytes);
}

std::string readSealed(const fs::path& path, const Seal& seal, std::uintmax_t limit) {
  const std::string bytes = readFile(path, limit);
  try {
    ByteReader reader(bytes);
    if (reader.take(seal.kind.size()) != seal.kind) throw InputError("it is no {} file", seal.kind);
    if (const auto version = reader.read<std::uint32_t>(); version != seal.version) {
      throw InputError("its format is version {}, and this btzero reads {}", version, seal.version);
    }
    const auto expected = reader.read<std::uint32_t>();
    if (checksum(reader.rest()) != expected)
      throw InputError("it is damaged: its checksum is wrong");
    return std::string(reader.rest());
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
}

}  // namespace btz
