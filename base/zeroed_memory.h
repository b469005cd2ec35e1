#pragma once

#include <cstddef>

namespace btz {

/// With small pages, nearly every access at random to a large block would also miss the processor's
/// table of pages. This asks for large ones wherever they fit whole into the block.
void preferHugePages(void* block, std::size_t bytes);

/// A large block for access at random. The system provides its pages when they are first touched.
class ZeroedMemory {
 public:
  /// Throws std::bad_alloc.
  explicit ZeroedMemory(std::size_t bytes);
  ~ZeroedMemory();
  ZeroedMemory(const ZeroedMemory&) = delete;
  ZeroedMemory& operator=(const ZeroedMemory&) = delete;

  [[nodiscard]] void* data() const { return data_; }

 private:
  std::size_t bytes_;
  void* data_;
};

}  // namespace btz
