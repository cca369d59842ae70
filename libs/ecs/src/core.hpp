#pragma once

#include "changes/editor.hpp"
#include "changes/listeners.hpp"
#include "changes/requirements.hpp"
#include "changes/spawn_plans.hpp"
#include "changes/timeline.hpp"
#include "errors.hpp"
#include "query/query_plan.hpp"
#include "schedule/jobs.hpp"
#include "schedule/schedule.hpp"
#include "storage/registry.hpp"
#include "storage/relationships.hpp"
#include "storage/resources.hpp"
#include "storage/tables.hpp"

#include <troupe/ecs/prefab.hpp>
#include <troupe/ecs/world.hpp>

#include <map>
#include <unordered_map>

namespace troupe::detail {

/// The pieces of a split query, and the first piece of each chunk.
struct ChunkList {
    std::vector<Rows> pieces;
    std::vector<std::size_t> starts;
};

/// What `World::reserve` has been asked for.
struct Reservations {
    std::unordered_map<std::uint64_t, std::size_t> by_set;
    std::unordered_map<Table*, std::size_t> by_table;
    std::unordered_map<Component*, std::size_t> by_component;
    std::size_t entities = 0;
};

/// A world's parts, and the few questions that need several of them.
class Core {
public:
    Core(World& owner, Store& owned, const WorldOptions& options, OnError on_error);

    /// Destroys all that can run user code, while the World is still whole.
    void tear_down() noexcept;

    /// `index` is a live entity's, here and below.
    Table& table_of(std::uint32_t index) const { return tables[store.entities[index].table()]; }

    void* value(const Component& component, std::uint32_t index) const {
        return relationships.value(component, index, store.entities[index]);
    }

    /// Visits an entity's components and relationships in order of id.
    void each_component(std::uint32_t index, FunctionRef<void(Component&)> visit) const;

    /// `Tables::keep_only`, with all that depends on which tables are in use.
    void keep_only_tables(std::span<Table* const> kept) noexcept;

    // The Editor's changes, for an entity in any state. The caller holds a scope.
    Refusal spawn(Entity promised, std::span<const Item> items);
    Refusal attach(Entity entity, std::span<const Item> items, Arrivals::Mode mode);
    void unlink(Entity source, const Type& relationship, Entity target);
    void destroy(Entity entity);

    /// Whether the entity already has a value equal to the item's.
    bool holds(Entity entity, const Item& item, Command::Equality equal) const;

    /// A promised handle, or in parallel code a pending one. Null at the limit.
    Entity try_promise();
    Entity promise();

    /// Records a spawn under a new handle, which is given up again if that throws.
    Command& record_spawn(CommandBuffer& buffer, Entity promised, std::span<const Item> items,
                          bool copy);

    /// Whether a change to it may be recorded: it is alive, promised or pending.
    bool may_change(Entity entity) const {
        return store.entities.expected(entity) || (store.parallel && jobs.is_pending(entity));
    }

    // Each fails unless what it expects holds.
    void make_room_for(std::size_t entities);
    void expect_serial(std::string_view action) const;
    void expect_no_scope(std::string_view action) const;
    void expect_relationship(const Type& type) const;

    std::string limit_message(std::size_t count) const;
    std::string not_alive_message(Entity entity, std::span<const Item> items) const;

    /// Like `World::label`, for an entity that may be about to be spawned.
    std::string label_new(Entity entity) const;

    World& world;
    Store& store;
    Errors errors;
    Registry registry;

    Component& child_of;
    Component& disabled;
    /// Hidden: some ancestor is disabled.
    Component& disabled_above;

    Tables tables;
    Relationships relationships;
    Requirements requirements;
    QueryCache queries;
    Listeners listeners;
    SpawnPlans spawn_plans;
    Editor editor;
    Timeline timeline;
    Jobs jobs;
    Schedule schedule;
    Resources resources;

    Clock clock;
    Random random;
    std::uint64_t seed;

    std::map<std::string, Prefab, std::less<>> prefabs;
    Reservations reservations;
    Scratch<ChunkList> chunk_lists;

    /// For images to tell whether the world still stands.
    std::shared_ptr<const void> life = std::make_shared<char>();

    /// How many open cursors are walking a list of children.
    std::uint32_t child_cursors = 0;
};

} // namespace troupe::detail
