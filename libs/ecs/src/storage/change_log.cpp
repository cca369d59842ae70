#include "storage/memory.hpp"

#include <troupe/ecs/detail/change_log.hpp>

#include <algorithm>

namespace troupe::detail {

void ChangeLog::mark(std::span<const std::uint32_t> indices, Tick tick) {
    std::uint32_t* stamps = stamps_.data();
    std::size_t dated_block = blocks_.size();

    for (const std::uint32_t index : indices) {
        stamps[index] = static_cast<std::uint32_t>(tick);
        if (index / block_size != dated_block) {
            dated_block = index / block_size;
            advance_to(blocks_[dated_block], tick);
        }
    }
    advance_to(latest_, tick);
}

void ChangeLog::grow(std::size_t count) {
    const std::size_t size = align_up(std::max(count, 2 * stamps_.size()), block_size);

    // Both reserved first, so that a failure leaves them the same length.
    blocks_.reserve(size / block_size);
    stamps_.reserve(size);
    blocks_.resize(size / block_size);
    stamps_.resize(size);
}

} // namespace troupe::detail
