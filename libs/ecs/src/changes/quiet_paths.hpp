#pragma once

// Shortcuts past the Editor for the commonest changes: those to trivial components that no rule,
// observer or watched query cares about. They run no user code, so they need no staging and no
// scope. Each returns false, having done nothing, if it does not apply; none may be called while
// changes are being deferred.

#include "core.hpp"
#include "storage/table_rows.hpp"

namespace troupe::detail {

inline bool set_quietly(Core& core, Entity entity, const Item& item) {
    Store& store = core.store;
    Component* component = store.components.find(item.type, item.type->hash);
    const Record record = store.entities.find(entity);
    if (component == nullptr || !component->quiet || record.table() == nowhere ||
        item.value == nullptr || item.target) {
        return false;
    }

    const std::uint32_t index = entity.index();
    const std::uint32_t size = item.type->size;
    if (component->tracked) {
        component->changes.cover(std::size_t{index} + 1);
    }

    if (component->storage == Storage::sparse) {
        void* place = component->members.find(index);
        if (place == nullptr) {
            component->members.prepare(index);
            place = component->values.take();
            component->members.insert(index, place);
            store.entities[index].set_flag();
        }

        copy_bytes(place, item.value, size);
        component->mark(nullptr, index, store.now());
        return true;
    }

    Column* column = component->column(record.table());
    std::uint32_t row = record.row();
    if (column == nullptr) {
        Table& from = core.tables[record.table()];
        Table& to = core.tables.neighbour(from, *component);
        to.make_room(1);
        row = move_row(store.entities, index, from, to, store.now());
        column = component->columns[to.id];
    }

    copy_bytes(column->at(row), item.value, size);
    component->mark(column, index, store.now());
    return true;
}

inline bool remove_quietly(Core& core, Entity entity, const Type& type) {
    Store& store = core.store;
    Component* component = store.components.find(&type, type.hash);
    const Record record = store.entities.find(entity);
    if (component == nullptr || !component->quiet || record.table() == nowhere) {
        return false;
    }

    const std::uint32_t index = entity.index();
    if (component->storage == Storage::sparse) {
        void* value = component->members.find(index);
        if (value == nullptr) {
            return true;
        }
        component->members.erase(index);
        component->values.give_back(value);
    } else {
        if (component->column(record.table()) == nullptr) {
            return true;
        }
        Table& from = core.tables[record.table()];
        Table& to = core.tables.neighbour(from, *component);
        to.make_room(1);
        move_row(store.entities, index, from, to, store.now());
    }

    if (component->tracked) {
        component->changes.mark(index, store.now());
    }
    return true;
}

inline bool destroy_quietly(Core& core, Entity entity) {
    EntityIndex& entities = core.store.entities;
    const Record record = entities.find(entity);
    Table& table = core.tables[record.table()];
    if (!table.quiet || record.flagged()) {
        return false;
    }

    close_gap(entities, table, record.row());
    entities.release(entity.index());
    return true;
}

} // namespace troupe::detail
