#include "storage/memory.hpp"

#include <troupe/ecs/detail/entity_index.hpp>

#include <algorithm>

namespace troupe::detail {

EntityIndex::~EntityIndex() {
    deallocate(records_, capacity_ * sizeof(Record), alignof(Record));
}

std::uint32_t EntityIndex::room() const {
    return std::min(limit_, max_limit - ledger_.retired) - ledger_.used;
}

bool EntityIndex::make_room(std::size_t count) {
    if (count > room()) {
        return false;
    }

    const std::size_t needed = std::size_t{ledger_.used} + ledger_.retired + count;
    if (needed <= capacity_) {
        return true;
    }

    const std::size_t doubled = std::max<std::size_t>(2 * std::size_t{capacity_}, 64);
    const std::size_t most = std::min(limit_ + 2 * ledger_.retired, max_limit);
    grow(std::max(needed, std::min(doubled, most)));
    return true;
}

void EntityIndex::reserve_slots(std::size_t count) {
    if (count > capacity_) {
        grow(count);
    }
}

void EntityIndex::grow(std::size_t capacity) {
    auto* records = static_cast<Record*>(allocate(capacity * sizeof(Record), alignof(Record)));
    std::copy_n(records_, ledger_.slots, records);
    deallocate(records_, capacity_ * sizeof(Record), alignof(Record));

    records_ = records;
    capacity_ = static_cast<std::uint32_t>(capacity);
    count_usable();
}

void EntityIndex::retire(std::uint32_t index) noexcept {
    records_[index] = {Entity::max_generation, nowhere, 0};
    ++ledger_.retired;
    count_usable();
}

void EntityIndex::count_usable() noexcept {
    usable_ = std::min(limit_, capacity_ - ledger_.retired);
}

void EntityIndex::assign(const Ledger& ledger, std::span<const Record> records) noexcept {
    std::ranges::copy(records, records_);
    ledger_ = ledger;
    count_usable();
}

void EntityIndex::create_many(TableId table, std::uint32_t first_row,
                              std::span<std::uint32_t> indices) {
    const auto count = static_cast<std::uint32_t>(indices.size());
    std::uint32_t done = 0;
    for (; done < count && ledger_.free != end_of_free; ++done) {
        indices[done] = create(table, first_row + done).index();
    }

    // Fresh slots depend on nothing before them, so this loop vectorises.
    const std::uint32_t first_fresh = ledger_.slots;
    const std::uint32_t fresh = count - done;
    Record* records = records_ + first_fresh;
    std::uint32_t* rest = indices.data() + done;
    for (std::uint32_t i = 0; i < fresh; ++i) {
        records[i] = {1, table, first_row + done + i};
        rest[i] = first_fresh + i;
    }
    ledger_.slots += fresh;
    ledger_.used += fresh;
}

Entity EntityIndex::promise() {
    const Entity entity = create(nowhere, 0);
    records_[entity.index()].set_flag();
    ++ledger_.promised;
    return entity;
}

void EntityIndex::keep_promise(std::uint32_t index, TableId table, std::uint32_t row) {
    records_[index] = {records_[index].generation(), table, row};
    --ledger_.promised;
}

} // namespace troupe::detail
