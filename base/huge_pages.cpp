#include "base/huge_pages.h"

#include <memory>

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

}  // namespace btz
