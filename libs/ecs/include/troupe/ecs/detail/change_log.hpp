#pragma once

// Changes are dated, not flagged, so any number of readers can follow them and none has to clear
// anything. A write stores the world's tick. A reader remembers the tick at which it last looked
// and advances the world's, so that later writes are newer than what it has seen.

#include <troupe/ecs/detail/allocator.hpp>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace troupe::detail {

using Tick = std::uint64_t;

/// Reads a date that parallel jobs may be advancing.
inline Tick load(const Tick& date) {
    return std::atomic_ref(const_cast<Tick&>(date)).load(std::memory_order_relaxed);
}

/// Moves a date forward. Safe from parallel jobs, and only a load when there is nothing to do.
inline void advance_to(Tick& date, Tick tick) {
    const std::atomic_ref shared(date);
    Tick seen = shared.load(std::memory_order_relaxed);
    while (seen < tick && !shared.compare_exchange_weak(seen, tick, std::memory_order_relaxed)) {
    }
}

/// When each entity's value of one component last changed, by entity index. An index keeps its
/// date after losing the component, or dying.
///
/// Only the low 32 bits of a date are kept for each entity. That never hides a change; once in
/// four billion ticks it reports one that did not happen.
class ChangeLog {
public:
    /// How many indices share one date in `blocks`, by which a scan skips those at rest.
    static constexpr std::uint32_t block_size = 256;

    /// Makes room for the indices below `count`.
    void cover(std::size_t count) {
        if (count > stamps_.size()) [[unlikely]] {
            grow(count);
        }
    }

    void mark(std::uint32_t index, Tick tick) {
        stamps_[index] = static_cast<std::uint32_t>(tick);
        advance_to(blocks_[index / block_size], tick);
        advance_to(latest_, tick);
    }

    void mark(std::span<const std::uint32_t> indices, Tick tick);

    /// The date of the last change to any entity.
    Tick latest() const { return load(latest_); }

    bool changed(std::uint32_t index, Tick since) const {
        const Tick now = latest();
        return now > since && index < stamps_.size() && newer(stamps_[index], since, now);
    }

    /// Whether a stamp lies after `since`, given a later date `now` that it does not exceed.
    static bool newer(std::uint32_t stamp, Tick since, Tick now) {
        return static_cast<std::uint32_t>(stamp - since - 1) < now - since;
    }

    /// Whole blocks of them.
    std::span<const std::uint32_t> stamps() const { return {stamps_.data(), stamps_.size()}; }
    std::span<const Tick> blocks() const { return {blocks_.data(), blocks_.size()}; }

private:
    void grow(std::size_t count);

    LargeVector<std::uint32_t> stamps_;
    std::vector<Tick> blocks_;
    Tick latest_ = 0;
};

} // namespace troupe::detail
