#include "changes/quiet_changes.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

/// `table_place`, for an entity that lacks the component.
[[gnu::always_inline]] inline void* add_to_table(Store& store, Component& component,
                                                 std::uint32_t index, Record record) {
    Table& from = store.core->tables[record.table()];
    Table& to = store.core->tables.neighbour(from, component);
    to.make_room(1);

    if (component.tracked) [[unlikely]] {
        component.changes.cover(std::size_t{index} + 1);
        component.changes.mark(index, store.now());
    }

    const Column& column = *component.columns[to.id];
    return column.at(move_to_neighbour<true>(store, index, record, from, to, column));
}

[[gnu::always_inline]] inline void* find_table_place(Store& store, Component& component,
                                                     Entity entity) {
    const Record record = store.entities.find(entity);
    Column* column = component.column(record.table());

    if (column == nullptr) {
        return component.quiet && record.table() != nowhere
                   ? add_to_table(store, component, entity.index(), record)
                   : nullptr;
    }

    // Replacing a value is quiet even where adding it is not, as it is for a transform.
    if (!column->trivial || component.observed) {
        return nullptr;
    }
    component.mark(column, entity.index(), store.now());
    return column->at(record.row());
}

/// Adds a run's component to as many entities from `first` on as lie in one table that lacks it,
/// with that table and its neighbour looked up once. Returns where it stopped, and does not throw
/// once it has begun.
std::size_t add_alike(Store& store, const ByteRun run, std::size_t first) {
    Component& component = *run.component;
    const TableId id = store.entities.find(run.entity(first)).table();
    if (component.storage != Storage::table || !component.quiet || component.tracked ||
        id == nowhere || component.column(id) != nullptr) {
        return first;
    }

    Table& from = store.core->tables[id];
    Table& to = store.core->tables.neighbour(from, component);
    to.make_room(1);

    const Column& column = *component.columns[to.id];
    const std::size_t end = std::min<std::size_t>(run.count, first + to.capacity - to.size);

    for (std::size_t at = first; at < end; ++at) {
        const Entity entity = run.entity(at);
        const Record record = store.entities.find(entity);
        if (record.table() != id) {
            return at;
        }

        const std::uint32_t row =
            move_to_neighbour<true>(store, entity.index(), record, from, to, column);
        copy_bytes(column.at(row), run.value(at), column.stride);
    }
    return end;
}

} // namespace

void* table_place(Store& store, Component& component, Entity entity) {
    return find_table_place(store, component, entity);
}

bool remove_from_table(Store& store, Component& component, Entity entity) {
    const Record record = store.entities.find(entity);
    const Column* column = component.column(record.table());
    if (column == nullptr || !component.quiet) [[unlikely]] {
        return column == nullptr;
    }

    Table& from = store.core->tables[record.table()];
    Table& to = store.core->tables.neighbour(from, component);
    to.make_room(1);

    if (component.tracked) [[unlikely]] {
        component.changes.mark(entity.index(), store.now());
    }
    move_to_neighbour<false>(store, entity.index(), record, from, to, *column);
    return true;
}

void* deferred_place(Store& store, Component& component, Entity entity) {
    return store.entities.alive(entity)
               ? store.core->timeline.deferred().record_bytes(component, entity)
               : nullptr;
}

void* queued_place(Core& core, const Type& type, Entity entity) {
    Component* component = core.store.components.find(&type, type.hash);
    return component != nullptr ? core.timeline.queued().record_bytes(*component, entity) : nullptr;
}

bool set_quietly(Core& core, Entity entity, const Item& item) {
    if (item.target) {
        return item.type == core.child_of.type && core.store.entities.alive(entity) &&
               reparent_quietly(core, entity, item.target);
    }

    const bool has_bytes =
        item.value != nullptr && item.type->trivial && item.type->storage != Storage::relationship;
    void* place = has_bytes ? quiet_place(core.store, *item.type, entity) : nullptr;
    if (place != nullptr) {
        copy_bytes(place, item.value, item.type->size);
    }
    return place != nullptr;
}

std::size_t set_run_quietly(Store& store, const ByteRun& run, std::size_t first) noexcept {
    Component& component = *run.component;
    const std::size_t size = component.type->size;
    std::size_t at = first;

    try {
        while (at < run.count) {
            if (const std::size_t end = add_alike(store, run, at); end != at) {
                at = end;
                continue;
            }

            void* place = component.storage == Storage::table
                              ? find_table_place(store, component, run.entity(at))
                              : sparse_place(store, component, *component.type, run.entity(at));
            if (place == nullptr) {
                break;
            }
            copy_bytes(place, run.value(at++), size);
        }
    } catch (...) {
        return at;
    }
    return at;
}

} // namespace troupe::detail
