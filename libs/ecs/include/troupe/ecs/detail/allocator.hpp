#pragma once

#include <cstddef>
#include <vector>

namespace troupe::detail {

/// Raw memory from `operator new`. A large block is aligned for huge pages and asks for them,
/// which spares most page faults when filling it and most TLB misses when probing it.
void* allocate(std::size_t bytes, std::size_t alignment);
void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept;

template <typename T>
struct LargeAllocator {
    using value_type = T;

    LargeAllocator() = default;

    template <typename Other>
    LargeAllocator(const LargeAllocator<Other>&) {}

    T* allocate(std::size_t count) {
        return static_cast<T*>(detail::allocate(count * sizeof(T), alignof(T)));
    }

    void deallocate(T* memory, std::size_t count) noexcept {
        detail::deallocate(memory, count * sizeof(T), alignof(T));
    }

    friend bool operator==(LargeAllocator, LargeAllocator) { return true; }
};

/// For an array that may have an element for every entity.
template <typename T>
using LargeVector = std::vector<T, LargeAllocator<T>>;

} // namespace troupe::detail
