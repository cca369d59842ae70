#pragma once

// The rest of the shortcuts that quiet_paths.hpp explains: those that only the compiled core calls.

#include "core.hpp"
#include "storage/table_rows.hpp"

#include <troupe/ecs/detail/quiet_paths.hpp>

namespace troupe::detail {

Entity spawn_quietly(Core& core, std::span<const Item> items);
bool spawn_quietly(Core& core, Entity promised, std::span<const Item> items);

bool reparent_quietly(Core& core, Entity child, Entity parent);
bool set_quietly(Core& core, Entity entity, const Item& item);

/// Applies the `set_bytes` command's entries from `first` on, and stops at one that is not quiet.
/// Returns its position, or the count. One that throws is left for the general path to try.
std::size_t set_run_quietly(Store& store, const ByteRun& run, std::size_t first) noexcept;

[[gnu::always_inline]] inline bool destroy_quietly(Store& store, Entity entity) {
    const Record record = store.entities.find(entity);
    Table& table = store.core->tables[record.table()];
    if (!table.quiet || record.flagged()) [[unlikely]] {
        return false;
    }

    store.entities.release_alive(entity);
    close_gap<true>(store.entities, table, record.row());
    return true;
}

/// For a child with no children, and nothing else outside its table.
[[gnu::always_inline]] inline bool destroy_leaf_quietly(Core& core, std::uint32_t index) {
    EntityIndex& entities = core.store.entities;
    const Record record = entities[index];
    Table& table = core.tables[record.table()];
    if (!table.quiet) {
        return false;
    }

    core.relationships.orphan(index);
    entities.release_alive({index, record.generation()});
    close_gap<true>(entities, table, record.row());
    return true;
}

} // namespace troupe::detail
