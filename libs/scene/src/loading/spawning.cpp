// The last pass of a load: the plan's values move into the world.
#include "live/id_claims.hpp"
#include "live/text_index.hpp"
#include "loading/scene_plan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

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

/// All that a record is spawned with: its own items, its parent, and any transform that it has for
/// being a child.
void list_items(const World& world, ScenePlan& plan, const PlanRecord& record,
                std::vector<Item>& items) {
    const std::span<const Item> own = plan.items_of(record);
    items.assign(own.begin(), own.end());

    if (record.parent != no_record && world.expected(plan.records[record.parent].handle)) {
        items.push_back({&type_of<ChildOf>(), nullptr, plan.records[record.parent].handle});

        if (record.domain != TransformDomain::none && !record.has_transform &&
            !record.requires_transform) {
            items.push_back({&transform_type(record.domain)});
        }
    }
}

/// Sizes the tables of a large scene once, since growing one moves every row that it has.
void reserve_tables(World& world, ScenePlan& plan) {
    constexpr std::size_t fewest_worth_it = 1024;
    if (plan.spawn_order.size() < fewest_worth_it || world.deferring()) {
        return;
    }

    struct Shape {
        PlanIndex example = 0;
        std::size_t count = 0;
    };
    std::map<std::uint64_t, Shape> shapes;
    std::vector<Item> items;

    // Two shapes whose sums collide only make a poor guess.
    for (const PlanIndex index : plan.spawn_order) {
        list_items(world, plan, plan.records[index], items);

        std::uint64_t sum = 0;
        for (const Item& item : items) {
            sum += item.type->storage == Storage::table ? item.type->hash : 0;
        }
        ++shapes.try_emplace(sum, Shape{index}).first->second.count;
    }

    // Queries visit tables in the order they were made, so that must not depend on a hash.
    std::map<PlanIndex, std::size_t> counts;
    for (const auto& [sum, shape] : shapes) {
        if (shape.count >= fewest_worth_it) {
            counts[shape.example] = shape.count;
        }
    }

    for (const auto& [example, count] : counts) {
        list_items(world, plan, plan.records[example], items);

        std::vector<const Type*> types;
        for (const Item& item : items) {
            if (item.type->storage == Storage::table) {
                types.push_back(item.type);
            }
        }
        world.reserve_types(count, types);
    }
}

/// A large plan does not fit in the cache, and spawning from it would mostly wait for memory. This
/// asks for what will soon be needed: first a record's values, later its places in the indexes.
class Lookahead {
public:
    Lookahead(World& world, ScenePlan& plan)
        : plan_(plan), ids_(id_index(world)), names_(name_index(world)) {
        ids_.reserve(plan.spawn_order.size());
        names_.reserve(static_cast<std::size_t>(
            std::ranges::count(plan.items, &type_of<Name>(), &Item::type)));
    }

    void look_from(std::size_t turn) const {
        constexpr std::size_t lead = 4;
        if (turn + (2 * lead) >= plan_.spawn_order.size()) {
            return;
        }

        for (const Item& item : plan_.items_of(record_at(turn + (2 * lead)))) {
            __builtin_prefetch(item.value);
        }

        const PlanRecord& nearer = record_at(turn + lead);
        ids_.prefetch(nearer.id_hash);
        for (const Item& item : plan_.items_of(nearer)) {
            if (item.type == &type_of<Name>()) {
                names_.prefetch(TextIndex::hash_of(static_cast<const Name*>(item.value)->text));
            }
        }
    }

private:
    const PlanRecord& record_at(std::size_t turn) const {
        return plan_.records[plan_.spawn_order[turn]];
    }

    ScenePlan& plan_;
    TextIndex& ids_;
    TextIndex& names_;
};

void spawn_records(World& world, ScenePlan& plan) {
    const Lookahead lookahead(world, plan);
    std::vector<Item> items;

    for (std::size_t turn = 0; turn < plan.spawn_order.size(); ++turn) {
        lookahead.look_from(turn);

        // An observer may have destroyed this entity, or its parent, since the plan was made.
        const PlanRecord& record = plan.records[plan.spawn_order[turn]];
        if (!world.expected(record.handle)) {
            continue;
        }
        if (record.has_references) {
            fill_in_references(plan, record);
        }

        list_items(world, plan, record, items);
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

LoadedEntities spawn_plan(LoadContext& context, ScenePlan& plan) {
    World& world = context.world;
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
        reserve_tables(world, plan);
        spawn_records(world, plan);
    } catch (...) {
        for (const Entity entity : entities) {
            world.destroy(entity);
        }
        throw;
    }

    for (const PlanRecord& record : plan.records) {
        if (record.role == Role::placement) {
            remember_id(world, record.id, origin_of(context));
        }
    }
    return entities;
}

} // namespace troupe::detail
