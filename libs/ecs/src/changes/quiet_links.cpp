// Quiet spawns and reparents.

#include "changes/quiet_changes.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

/// The plan for these items with room made for it, or null if the spawn needs the Editor.
[[gnu::always_inline]] inline const SpawnPlan* prepare_spawn(Core& core,
                                                             std::span<const Item> items) {
    Store& store = core.store;
    const SpawnPlan& plan = core.spawn_plans.of(items);
    if (plan.table == nullptr || !plan.table->quiet) {
        return nullptr;
    }

    for (std::size_t i = 0; i < items.size(); ++i) {
        const bool is_parent = i == plan.parent_position;
        if (is_parent != static_cast<bool>(items[i].target) ||
            (items[i].value == nullptr && items[i].type->size != 0)) {
            return nullptr;
        }
    }

    const std::size_t indices = std::size_t{store.entities.slots()} + 1;
    if (plan.parent_position != no_index) {
        const TableId above = store.entities.find(items[plan.parent_position].target).table();
        if (above == nowhere || core.tables[above].disabled || core.child_of.observed) {
            return nullptr;
        }
        store.hierarchy.cover(indices);
    }

    plan.table->make_room(1);
    for (ChangeLog* log : plan.logs) {
        log->cover(indices);
    }
    return &plan;
}

/// For an entity whose record already names the next row of the plan's table.
[[gnu::always_inline]] inline void finish_spawn(Core& core, const SpawnPlan& plan,
                                                std::uint32_t index,
                                                std::span<const Item> items) noexcept {
    const Tick now = core.store.now();
    const std::uint32_t row = append_row(*plan.table, index, now);

    for (std::size_t i = 0; i < items.size(); ++i) {
        if (const Column* column = plan.columns[i]) {
            copy_bytes(column->at(row), items[i].value, column->stride);
        } else {
            core.relationships.adopt(index, items[i].target.index());
        }
    }
    for (ChangeLog* log : plan.logs) {
        log->mark(index, now);
    }
}

} // namespace

Entity spawn_quietly(Core& core, std::span<const Item> items) {
    EntityIndex& entities = core.store.entities;
    const SpawnPlan* plan = entities.has_room() ? prepare_spawn(core, items) : nullptr;
    if (plan == nullptr) {
        return {};
    }

    const Entity entity = entities.create(plan->table->id, plan->table->size);
    finish_spawn(core, *plan, entity.index(), items);
    return entity;
}

bool spawn_quietly(Core& core, Entity promised, std::span<const Item> items) {
    EntityIndex& entities = core.store.entities;
    const bool is_promised = entities.expected(promised) && !entities.alive(promised);
    const SpawnPlan* plan = is_promised ? prepare_spawn(core, items) : nullptr;
    if (plan == nullptr) {
        return false;
    }

    entities.keep_promise(promised.index(), plan->table->id, plan->table->size);
    finish_spawn(core, *plan, promised.index(), items);
    return true;
}

bool reparent_quietly(Core& core, Entity child, Entity parent) {
    Store& store = core.store;
    const std::uint32_t index = child.index();
    const Table& table = core.table_of(index);
    const TableId above = store.entities.find(parent).table();

    if (above == nowhere || table.disabled || core.tables[above].disabled ||
        core.child_of.observed || !table.watchers.empty() ||
        store.hierarchy[index].parent == parent.index() ||
        core.relationships.would_cycle(index, parent.index())) {
        return false;
    }

    store.hierarchy.cover(std::size_t{std::max(index, parent.index())} + 1);
    if (store.hierarchy[index].parent != no_index) {
        store.hierarchy.unlink(index);
    }
    core.relationships.adopt(index, parent.index());
    core.editor.mark_reparented(index);
    return true;
}

} // namespace troupe::detail
