#pragma once

#include <atomic>

namespace btz {

/// From now on Ctrl-C, SIGTERM and SIGHUP only raise this flag, so that work can be saved.
const std::atomic<bool>& catchInterrupts();

}  // namespace btz
