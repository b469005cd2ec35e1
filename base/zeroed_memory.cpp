#include "base/zeroed_memory.h"

#include <new>

#include <sys/mman.h>

namespace btz {

ZeroedMemory::ZeroedMemory(std::size_t bytes)
    : bytes_(bytes),
      data_(::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
#ifdef MADV_HUGEPAGE
  // With small pages, nearly every access would also miss the processor's table of pages.
  ::madvise(data_, bytes, MADV_HUGEPAGE);
#endif
}

ZeroedMemory::~ZeroedMemory() { ::munmap(data_, bytes_); }

}  // namespace btz
