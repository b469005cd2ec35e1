// What this process may use of the machine.
#pragma once

namespace btz {

/// The cores that this process may use, which a scheduler or a container may have narrowed.
int availableCores();

/// The machine's memory, or less where a scheduler, a container or `ulimit` allows less.
double availableMemoryBytes();

/// What `ulimit -v` and `-d` will leave once that many more threads have started; infinite without
/// them. They also count memory that is only reserved.
double reservableBytes(int moreThreads);

}  // namespace btz
