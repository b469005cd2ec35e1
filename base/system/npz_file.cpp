#include "base/system/npz_file.h"

#include <utility>

#include "base/io/bytes.h"
#include "base/system/zip_writer.h"

namespace btz {
namespace {

constexpr std::size_t kPieceBytes = 1 << 18;

/// Version 1.0 of the .npy format: a Python dict, padded so that the data is aligned.
std::string npyHeader(const NumpyArray& array) {
  std::string extents;
  for (const std::int64_t extent : array.shape) extents += fmt::format("{},", extent);
  std::string dict =
      fmt::format("{{'descr': '{}', 'fortran_order': False, 'shape': ({})}}", array.type, extents);
  std::string header("\x93NUMPY\x01\x00", 8);
  while ((header.size() + sizeof(std::uint16_t) + dict.size() + 1) % 64 != 0) dict += ' ';
  appendBytes(header, static_cast<std::uint16_t>(dict.size() + 1));
  return header + dict + '\n';
}

}  // namespace

void writeNpz(const fs::path& path, std::span<const NumpyArray> arrays) {
  writeAtomically(path, [&](File& file) {
    ZipWriter zip(file);
    for (const NumpyArray& array : arrays) {
      std::string header = npyHeader(array);
      std::int64_t row = 0;
      zip.add(array.name + ".npy", [&](std::string& piece) {
        piece += std::exchange(header, {});
        while (row < array.shape[0] && piece.size() < kPieceBytes) array.appendRow(row++, piece);
      });
    }
    zip.finish();
  });
}

}  // namespace btz
