// Changes to many entities at once, and making room for them.

#include "core.hpp"
#include "storage/memory.hpp"

#include <algorithm>

namespace troupe {

using detail::CommandBuffer;
using detail::Component;

bool World::spawn_rows(std::size_t count, std::span<const Item> items, RowsInitialiser initialise) {
    return !deferring() &&
           core_->timeline.now([&] { return core_->editor.spawn_rows(count, items, initialise); });
}

void World::spawn_batch_items(std::size_t count, std::span<const Item> items,
                              std::span<Entity> spawned, Initialiser initialise) {
    if (!spawned.empty() && spawned.size() != count) {
        fail("a batch of " + std::to_string(count) + " entities cannot fill a list of " +
             std::to_string(spawned.size()));
    }
    for (const Item& item : items) {
        if (item.value != nullptr && !detail::can_copy(*item.type)) {
            fail("cannot spawn a batch with " + detail::name_of(*item.type) +
                 ", which cannot be copied; use spawn_each");
        }
    }

    const auto list_handles = [&](std::size_t first, Rows rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            spawned[first + row] = rows.entity(row);
        }
    };
    if (!initialise &&
        spawn_rows(count, items, spawned.empty() ? RowsInitialiser() : list_handles)) {
        return;
    }

    if (!store_.parallel) {
        core_->make_room_for(count);
    }

    std::vector<void*> values(initialise ? items.size() : 0);
    core_->timeline.spawn_together([&](CommandBuffer& buffer) {
        for (std::size_t i = 0; i < count; ++i) {
            detail::Command& command = core_->record_spawn(buffer, core_->promise(), items, true);
            if (!spawned.empty()) {
                spawned[i] = command.entity;
            }

            if (initialise) {
                std::transform(command.items().begin(), command.items().end(), values.begin(),
                               [](const Item& item) { return item.value; });
                initialise(i, command.entity, values.data());
            }
        }
    });
}

void World::set_batch_items(std::span<const Entity> entities, std::span<const Item> items) {
    for (const Entity entity : entities) {
        if (deferring() ? !core_->may_change(entity) : !alive(entity)) {
            fail(core_->not_alive_message(entity, items));
        }
    }

    core_->timeline.record_together([&](CommandBuffer& buffer) {
        for (const Entity entity : entities) {
            buffer.record_copies(detail::Op::set, entity, items);
        }
    });
}

// These two record first, because the list may lie in a component that they are about to move.

void World::remove_batch_types(std::span<const Entity> entities,
                               std::span<const Type* const> types) {
    const DeferScope scope(*this);
    for (const Entity entity : entities) {
        remove_types(entity, types);
    }
}

void World::destroy_batch(std::span<const Entity> entities) {
    const DeferScope scope(*this);
    for (const Entity entity : entities) {
        destroy(entity);
    }
}

void World::reserve_types(std::size_t count, std::span<const Type* const> types) {
    core_->expect_no_scope("reserve");
    count = std::min<std::size_t>(count, store_.entities.limit());

    std::vector<Component*> members;
    std::uint64_t set = 0;
    const auto include = [&](Component* one) {
        if (std::find(members.begin(), members.end(), one) == members.end()) {
            members.push_back(one);
            set += Random(one->id)();
        }
    };
    for (const Type* type : types) {
        include(&component(*type));
        for (const auto& need : core_->requirements.of(component(*type))) {
            include(need.component);
        }
    }

    detail::Reservations& reserved = core_->reservations;
    const std::size_t extra = count - std::min(count, reserved.by_set[set]);
    reserved.by_set[set] += extra;
    reserved.entities += extra;
    for (Component* member : members) {
        reserved.by_component[member] += extra;
    }

    std::erase_if(members, [](const Component* one) { return one->storage != Storage::table; });
    detail::Table& table = core_->tables.find(core_->tables.bare(), members, {});
    const std::size_t rows = reserved.by_table[&table] += extra;
    table.make_room(rows - std::min<std::size_t>(rows, table.size));

    // Whatever is kept by entity index must reach any index that these entities may get.
    core_->make_room_for(std::min(reserved.entities, room()));
    const std::size_t indices = store_.entities.capacity();
    for (const auto& [one, values] : reserved.by_component) {
        if (one->tracked) {
            one->changes.cover(indices);
        }

        one->values.reserve(one->storage == Storage::table ? 1 : values + 1);
        if (one->storage == Storage::sparse) {
            one->members.reserve(values, indices);
        } else if (one->storage == Storage::relationship) {
            core_->relationships.reserve(*one, values + types.size(), indices);
        }
    }
}

void World::reserve_commands(std::size_t bytes) {
    core_->expect_serial("reserve");
    core_->timeline.blocks().reserve(bytes);
}

} // namespace troupe
