#include "base/zeroed_memory.h"

#include <new>

#include <sys/mman.h>

#include "base/huge_pages.h"

namespace btz {

ZeroedMemory::ZeroedMemory(std::size_t bytes)
    : bytes_(bytes),
      data_(::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  if (data_ == MAP_FAILED) throw std::bad_alloc();
  preferHugePages(data_, bytes);
}

ZeroedMemory::~ZeroedMemory() { ::munmap(data_, bytes_); }

}  // namespace btz
