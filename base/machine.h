// What this process may use of the machine.
#pragma once

namespace btz {

/// The cores that this process may use, which a scheduler or a container may have narrowed.
int availableCores();

/// The machine's memory, or less where a scheduler, a container or `ulimit` allows less.
double availableMemoryBytes();

/// The bytes that can still be reserved under `ulimit -v` and `-d`, once that many more threads
/// have started. These limits also count memory that is never touched. Infinite if neither is set.
double reservableBytes(int moreThreads);

}  // namespace btz
