#pragma once

// These are always inlined, because g++ drops the calls of a function that only prefetches.

#include "compose.hpp"

#include <hwy/base.h>
#include <hwy/cache_control.h>

#include <cstddef>
#include <span>

namespace troupe::detail {

inline constexpr std::size_t cache_line = 64;

/// Only a hint, so the memory need not exist.
HWY_INLINE void prefetch_bytes(const void* first, std::size_t count) {
    for (std::size_t byte = 0; byte < count; byte += cache_line) {
        hwy::Prefetch(static_cast<const std::byte*>(first) + byte);
    }
}

/// It may lie across two cache lines.
HWY_INLINE void prefetch(const PoseRows& pose) {
    hwy::Prefetch(&pose.cells.front());
    hwy::Prefetch(&pose.cells.back());
}

/// A run's worth of items from `first` on, if there are so many.
template <typename Item>
HWY_INLINE void prefetch_run(std::span<const Item> items, std::size_t first) {
    if (first + PoseRun::size <= items.size()) {
        prefetch_bytes(&items[first], PoseRun::size * sizeof(Item));
    }
}

} // namespace troupe::detail
