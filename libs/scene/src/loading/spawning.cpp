// The last pass of a load: the plan's values move into the world.
#include "loading/scene_plan.hpp"

#include <fmt/core.h>

namespace troupe::detail {
namespace {

/// Puts the handles of their targets in place of the record's placeholders.
void fill_in_references(ScenePlan& plan, const PlanRecord& record) {
    for (const Item& item : plan.items_of(record)) {
        visit_entities(*item.type, item.value, [&](Entity& field) {
            if (field.pending()) {
                const PlanIndex target = plan.references[field.index()].target;
                field = target == no_record ? Entity() : plan.records[target].handle;
            }
        });
    }
}

void spawn_records(World& world, ScenePlan& plan, IdOrigin origin) {
    std::vector<Item> items;
    for (const PlanIndex index : plan.spawn_order) {
        const PlanRecord& record = plan.records[index];
        if (record.has_references) {
            fill_in_references(plan, record);
        }

        const std::span<const Item> authored = plan.items_of(record);
        items.assign(authored.begin(), authored.end());

        StableId id{std::string(record.id), origin};
        if (!record.id.empty()) {
            items.push_back({&type_of<StableId>(), &id});
        }

        // An observer may have destroyed the parent since the plan was made.
        if (record.parent != no_record && world.expected(plan.records[record.parent].handle)) {
            items.push_back({&type_of<ChildOf>(), nullptr, plan.records[record.parent].handle});

            if (record.domain != Domain::none && !record.has_transform &&
                !record.requires_transform) {
                items.push_back({&transform_type(record.domain)});
            }
        }

        world.spawn_promised(record.handle, items);
        if (world.deferring() && !record.id.empty()) {
            announce_id(world, record.handle, record.id);
        }
    }
}

} // namespace

bool check_room(LoadContext& context, const ScenePlan& plan, std::size_t leaving) {
    const std::size_t room = context.world.room() + leaving;
    if (plan.spawn_order.size() <= room) {
        return true;
    }

    context.diagnostics.error(
        plan.records[plan.spawn_order[room]].position,
        fmt::format("there is room for only {} of these {} entities under the limit of {}", room,
                    plan.spawn_order.size(), context.world.max_entities()),
        "raise simulation.max_entities in the project");
    return false;
}

LoadedEntities spawn_plan(World& world, ScenePlan& plan, IdOrigin origin) {
    LoadedEntities entities;
    entities.reserve(plan.spawn_order.size());

    try {
        // Every handle is known before any entity exists, so an observer sees final values even in
        // a field that refers further down the file.
        for (PlanRecord& record : plan.records) {
            if (record.role == Role::spawned) {
                record.handle = entities.emplace_back(world.promise());
            }
        }
        spawn_records(world, plan, origin);
    } catch (...) {
        for (const Entity entity : entities) {
            world.destroy(entity);
        }
        throw;
    }

    for (const PlanRecord& record : plan.records) {
        if (record.role == Role::placement) {
            remember_id(world, record.id, origin);
        }
    }
    return entities;
}

} // namespace troupe::detail
