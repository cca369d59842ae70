#include "memory.hpp"

#include <malloc.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

namespace troupe::soak {

namespace {

/// glibc keeps up to seven freed blocks of each small size for the thread, and counts them as in
/// use. With every list full, they add the same amount to each sample.
void fill_thread_cache() {
    for (std::size_t size = 24; size <= 1032; size += 16) {
        std::array<void* volatile, 16> blocks{};
        for (void* volatile& block : blocks) {
            block = std::malloc(size);
        }
        for (void* block : blocks) {
            std::free(block);
        }
    }
}

} // namespace

std::int64_t heap_bytes() {
    fill_thread_cache();
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<std::int64_t>(heap.uordblks + heap.hblkhd);
}

std::int64_t resident_bytes() {
    std::int64_t mapped_pages = 0;
    std::int64_t resident_pages = 0;
    if (!(std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages)) {
        throw std::runtime_error("/proc/self/statm does not give the resident size");
    }
    return resident_pages * sysconf(_SC_PAGESIZE);
}

std::int64_t growth_of(Measure measure, std::span<const Sample> samples) {
    const auto median_before = [&](std::size_t end) {
        std::array three{samples[end - 3].*measure, samples[end - 2].*measure,
                         samples[end - 1].*measure};
        std::ranges::sort(three);
        return three[1];
    };
    return median_before(samples.size()) - median_before(samples.size() / 2);
}

} // namespace troupe::soak
