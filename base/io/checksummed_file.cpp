#include "base/io/checksummed_file.h"

#include "base/io/bytes.h"

namespace btz {

void writeChecksummed(const fs::path& path, const FileHeader& header, std::string_view content) {
  std::string bytes(header.kind);
  appendBytes(bytes, header.version);
  appendBytes(bytes, checksum(content));
  bytes += content;
  writeAtomically(path, bytes);
}

std::string readChecksummed(const fs::path& path, const FileHeader& header, std::uintmax_t limit) {
  const std::string bytes = readFile(path, limit);
  try {
    ByteReader reader(bytes);
    if (reader.take(header.kind.size()) != header.kind)
      throw InputError("it is no {} file", header.kind);
    if (const auto version = reader.read<std::uint32_t>();
        version < 1 || version > header.version) {
      throw InputError("its format is version {}, and this btzero reads up to {}", version,
                       header.version);
    }
    const auto expected = reader.read<std::uint32_t>();
    if (checksum(reader.rest()) != expected)
      throw InputError("it is damaged: its checksum is wrong");
    return std::string(reader.rest());
  } catch (const InputError& error) {
    throw DamagedFile("{}: {}", path.string(), error.what());
  }
}

}  // namespace btz
