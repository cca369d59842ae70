#include "storage/memory.hpp"

#include <troupe/ecs/detail/entity_index.hpp>

#include <algorithm>

namespace troupe::detail {

EntityIndex::~EntityIndex() {
    deallocate(records_, capacity_ * sizeof(Record), alignof(Record));
}

std::uint32_t EntityIndex::room() const {
    return std::min(limit_, max_limit - retired_) - used_;
}

bool EntityIndex::make_room(std::size_t count) {
    if (count > room()) {
        return false;
    }

    const std::size_t needed = std::size_t{used_} + retired_ + count;
    if (needed <= capacity_) {
        return true;
    }

    const std::size_t doubled = std::max<std::size_t>(2 * std::size_t{capacity_}, 64);
    const std::size_t most = std::min(limit_ + 2 * retired_, max_limit);
    const std::size_t grown = std::max(needed, std::min(doubled, most));

    auto* records = static_cast<Record*>(allocate(grown * sizeof(Record), alignof(Record)));
    std::copy_n(records_, slots_, records);
    deallocate(records_, capacity_ * sizeof(Record), alignof(Record));

    records_ = records;
    capacity_ = static_cast<std::uint32_t>(grown);
    return true;
}

void EntityIndex::create_many(TableId table, std::uint32_t first_row,
                              std::span<std::uint32_t> indices) {
    const auto count = static_cast<std::uint32_t>(indices.size());
    std::uint32_t done = 0;
    for (; done < count && free_ != end_of_free; ++done) {
        indices[done] = create(table, first_row + done).index();
    }

    // Fresh slots depend on nothing before them, so this loop vectorises.
    const std::uint32_t first_fresh = slots_;
    const std::uint32_t fresh = count - done;
    Record* records = records_ + first_fresh;
    std::uint32_t* rest = indices.data() + done;
    for (std::uint32_t i = 0; i < fresh; ++i) {
        records[i] = {1, table, first_row + done + i};
        rest[i] = first_fresh + i;
    }
    slots_ += fresh;
    used_ += fresh;
}

Entity EntityIndex::promise() {
    const Entity entity = create(nowhere, 0);
    records_[entity.index()].set_flag();
    ++promised_;
    return entity;
}

void EntityIndex::keep_promise(std::uint32_t index, TableId table, std::uint32_t row) {
    records_[index] = {records_[index].generation(), table, row};
    --promised_;
}

} // namespace troupe::detail
