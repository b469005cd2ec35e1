#include "base/zeroed_memory.h"

#include <memory>
#include <new>

#include <sys/mman.h>

namespace btz {

void preferHugePages([[maybe_unused]] void* block, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, block, bytes) != nullptr) {
    ::madvise(block, bytes - bytes % kHugePage, MADV_HUGEPAGE);
  }
#endif
}

ZeroedMemory::ZeroedMemory(std::size_t bytes)
    : bytes_(bytes),
      data_(::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
  preferHugePages(data_, bytes);
}

ZeroedMemory::~ZeroedMemory() { ::munmap(data_, bytes_); }

}  // namespace btz
