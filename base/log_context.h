#pragma once

#include <memory>

namespace btz {

struct OpenLogFile;

/// Where this thread's messages also go; see `LogFile`. A `TaskThread` takes it over from the
/// thread that makes it, so that two runs in one process each have their own.
inline thread_local std::weak_ptr<OpenLogFile> threadsLogFile;

}  // namespace btz
