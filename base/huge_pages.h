#pragma once

#include <cstddef>

namespace btz {

/// With small pages, nearly every access at random to a large block would also miss the processor's
/// table of pages. This asks for large ones wherever they fit whole into the block.
void preferHugePages(void* block, std::size_t bytes);

}  // namespace btz
