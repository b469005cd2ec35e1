#pragma once

#include "base/io/files.h"

namespace btz {

/// Writes a ZIP64 archive as a stream. libarchive can deflate only with zlib, which takes several
/// times as long as ISA-L, and most of an export's time.
class ZipWriter {
 public:
  explicit ZipWriter(File& file) : file_(file) {}

  /// `nextPiece` fills an empty string with more of the entry, and leaves it empty at the end.
  void add(const std::string& name, const std::function<void(std::string&)>& nextPiece);
  void finish();

 private:
  void write(std::string_view bytes);

  File& file_;
  std::uint64_t written_ = 0;
  std::uint64_t entries_ = 0;
  std::string directory_;
};

}  // namespace btz
