#pragma once

#include "prefetch.hpp"

#include <troupe/ecs/detail/allocator.hpp>

#include <cstddef>
#include <vector>

namespace troupe::detail {

template <typename T>
struct AlignedAllocator : LargeAllocator<T> {
    using LargeAllocator<T>::LargeAllocator;

    T* allocate(std::size_t count) {
        return static_cast<T*>(detail::allocate(count * sizeof(T), cache_line));
    }

    void deallocate(T* memory, std::size_t count) noexcept {
        detail::deallocate(memory, count * sizeof(T), cache_line);
    }
};

/// A `LargeVector` that starts on a cache line, so that no vector store of a run straddles two.
template <typename T>
using AlignedVector = std::vector<T, AlignedAllocator<T>>;

} // namespace troupe::detail
