#pragma once

#include <cstddef>

namespace troupe::bench {

/// Makes the allocator keep that much touched memory, so that no trial pays for page faults.
/// It is in huge pages, so that the peers have them as well as Troupe, which asks for them itself.
void warm_the_heap(std::size_t bytes);

#if defined(__GLIBC__)
/// All the writable memory that the process has from the system, less what is free in the heap.
/// It counts spare capacity and the allocator's own headers, as a game's budget must.
std::size_t bytes_held();
#endif

} // namespace troupe::bench
