#include "harness/heap.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

#if defined(__GLIBC__)
#include <malloc.h>
#include <sys/mman.h>
#endif

namespace troupe::bench {

#if defined(__GLIBC__)

void warm_the_heap(std::size_t bytes) {
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);

    constexpr std::size_t page = 4096;
    void* const block = std::aligned_alloc(page, bytes / page * page);
    if (block == nullptr) {
        return;
    }

    madvise(block, bytes, MADV_HUGEPAGE);
    for (std::size_t at = 0; at + page <= bytes; at += page) {
        static_cast<volatile char*>(block)[at] = 0;
    }
    std::free(block);
}

std::size_t bytes_held() {
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word;) {
        if (std::size_t kibibytes = 0; word == "VmData:" && status >> kibibytes) {
            return kibibytes * 1024 - mallinfo2().fordblks;
        }
    }
    throw std::runtime_error("/proc/self/status does not give the size of the process's data");
}

#else

void warm_the_heap(std::size_t) {}

#endif

} // namespace troupe::bench
