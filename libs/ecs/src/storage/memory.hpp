#pragma once

#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <cstring>

namespace troupe::detail {

/// Raw memory from `operator new`. A large block is aligned for huge pages and asks for them,
/// which spares most page faults when filling it and most TLB misses when probing it.
void* allocate(std::size_t bytes, std::size_t alignment);
void deallocate(void* memory, std::size_t bytes, std::size_t alignment) noexcept;

constexpr std::size_t align_up(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) & ~(alignment - 1);
}

template <std::size_t width>
void copy_both_ends(std::byte* to, const std::byte* from, std::size_t size) {
    std::memcpy(to, from, width);
    std::memcpy(to + size - width, from + size - width, width);
}

/// `memcpy` for one component: up to 64 bytes are two overlapping moves and no call.
[[gnu::always_inline]] inline void copy_bytes(void* place, const void* source, std::size_t size) {
    auto* to = static_cast<std::byte*>(place);
    const auto* from = static_cast<const std::byte*>(source);

    if (size <= 16) {
        if (size >= 8) {
            copy_both_ends<8>(to, from, size);
        } else if (size >= 4) {
            copy_both_ends<4>(to, from, size);
        } else if (size >= 2) {
            copy_both_ends<2>(to, from, size);
        } else if (size == 1) {
            *to = *from;
        }
    } else if (size <= 32) {
        copy_both_ends<16>(to, from, size);
    } else if (size <= 64) {
        copy_both_ends<32>(to, from, size);
    } else {
        std::memcpy(to, from, size);
    }
}

// A tag has no bytes, so these leave it alone.

inline void default_value(const Type& type, void* place) {
    if (type.size != 0) {
        type.construct(type, place);
    }
}

inline void copy_value(const Type& type, void* place, const void* from) {
    if (type.trivial) {
        copy_bytes(place, from, type.size);
    } else {
        type.copy(type, place, from);
    }
}

inline void move_value(const Type& type, void* place, void* from) {
    if (type.trivial) {
        copy_bytes(place, from, type.size);
    } else {
        type.move(type, place, from);
    }
}

inline void destroy_value(const Type& type, void* value) noexcept {
    if (!type.trivial) {
        type.destroy(type, value);
    }
}

inline bool has_default(const Type& type) {
    return type.size == 0 || type.construct != nullptr;
}

inline bool can_copy(const Type& type) {
    return type.trivial || type.copy != nullptr;
}

inline bool can_move(const Type& type) {
    return type.trivial || type.move != nullptr;
}

} // namespace troupe::detail
