#pragma once

#include <troupe/ecs/detail/allocator.hpp>
#include <troupe/ecs/type.hpp>

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace troupe::detail {

constexpr std::size_t align_up(std::size_t offset, std::size_t alignment) {
    return (offset + alignment - 1) & ~(alignment - 1);
}

template <std::size_t bytes>
using Width = std::integral_constant<std::size_t, bytes>;

/// Calls `move(width, size)` with a constant such that two moves of that width, at the start and
/// the end, cover `size` bytes; or returns false. The commonest sizes are passed as constants too,
/// which turns multiplications into shifts and often two moves into one.
template <typename Move>
[[gnu::always_inline]] inline bool with_width(std::size_t size, Move move) {
    if (size == 12) {
        move(Width<8>(), 12);
    } else if (size == 16) {
        move(Width<16>(), 16);
    } else if (size == 4) {
        move(Width<4>(), 4);
    } else if (size - 8 < 8) {
        move(Width<8>(), size);
    } else if (size - 16 <= 16) {
        move(Width<16>(), size);
    } else if (size - 32 <= 32) {
        move(Width<32>(), size);
    } else {
        return false;
    }
    return true;
}

/// The two places may be the same.
template <std::size_t width>
[[gnu::always_inline]] inline void copy_both_ends(std::byte* to, const std::byte* from,
                                                  std::size_t size) {
    if constexpr (width == 32) {
        // Any wider, and the values would pass through the stack.
        copy_both_ends<16>(to, from, width);
        copy_both_ends<16>(to + size - width, from + size - width, width);
    } else {
        struct Bytes {
            std::byte bytes[width];
        } start, end;

        std::memcpy(&start, from, width);
        std::memcpy(&end, from + size - width, width);
        std::memcpy(to, &start, width);
        std::memcpy(to + size - width, &end, width);
    }
}

/// `memmove` for one component, which for most sizes is two overlapping moves and no call.
[[gnu::always_inline]] inline void copy_bytes(void* place, const void* source, std::size_t size) {
    auto* to = static_cast<std::byte*>(place);
    const auto* from = static_cast<const std::byte*>(source);

    if (!with_width(
            size, [&](auto width, std::size_t known) { copy_both_ends<width>(to, from, known); }) &&
        size != 0) {
        std::memmove(to, from, size);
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
