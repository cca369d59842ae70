#include "storage/memory.hpp"

#include <algorithm>
#include <new>

#if defined(__linux__)
#include <sys/mman.h>
#endif

namespace troupe::detail {

namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20;

std::align_val_t block_alignment(std::size_t bytes, std::size_t alignment) {
    const std::size_t least = bytes >= huge_page ? huge_page : alignof(std::max_align_t);
    return std::align_val_t{std::max(alignment, least)};
}

} // namespace

void* allocate(std::size_t bytes, std::size_t alignment) {
    void* memory = ::operator new(bytes, block_alignment(bytes, alignment));

#if defined(MADV_HUGEPAGE)
    if (bytes >= huge_page) {
        // Only advice: if the kernel declines, small pages do as well, more slowly.
        ::madvise(memory, bytes / huge_page * huge_page, MADV_HUGEPAGE);
    }
#endif
    return memory;
}

void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept {
    ::operator delete(memory, block_alignment(bytes, alignment));
}

} // namespace troupe::detail
