#pragma once

#include <troupe/ecs/detail/address_map.hpp>
#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/detail/entity_index.hpp>
#include <troupe/ecs/detail/hierarchy.hpp>
#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/type_of.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace troupe::detail {

/// Where a spawn with some list of types puts its values, so that it is only a few stores.
struct SpawnPlan {
    /// How many components an inline spawn can have.
    static constexpr std::size_t most_inline = 12;

    Table* table = nullptr;

    /// Where each column began when the table had this capacity. They are copied here because the
    /// address of a store is otherwise two more loads away, and later loads wait for it.
    std::uint32_t capacity = 0;
    std::byte* starts[most_inline] = {};

    /// In the order of the arguments. The parent's is null.
    std::vector<Column*> columns;
    std::vector<const Type*> types;

    /// Of the components that are tracked per entity.
    std::vector<ChangeLog*> logs;
    std::size_t parent_position = no_index;
};

/// The part of a world that inline code reads. Everything else is in the compiled Core.
struct Store {
    explicit Store(std::uint32_t max_entities) : entities(max_entities) {}

    /// Null if this world has not met the type.
    Component* find(const Type& type) const {
        Component* component = components.find(&type, type.hash);
        return component != nullptr ? component : find_twin(type);
    }

    /// An entity's value of a table or sparse component, or null. In random order, a read waits on
    /// memory, and the fewer its instructions the more reads a processor can have waiting at once.
    template <typename T>
    T* locate(const Component& component, Entity entity) const {
        using Plain = std::remove_const_t<T>;

        if constexpr (storage_of<Plain> == Storage::table) {
            // Read ahead of any branch, so that a compiler may lift them out of a loop.
            const Record* records = entities.records().data();
            std::byte* const* starts = component.starts.data();
            const std::size_t tables = component.starts.size();
            if (entity.index() >= entities.slots()) [[unlikely]] {
                return nullptr;
            }

            const Record record = records[entity.index()];
            const std::uint64_t table = record.table_if(entity.generation());
            if (table >= tables || starts[table] == nullptr) [[unlikely]] {
                return nullptr;
            }

            T* value = reinterpret_cast<T*>(starts[table]) + (is_tag<Plain> ? 0 : record.row());
            if (value == nullptr) {
                __builtin_unreachable();
            }
            return value;
        } else {
            return entities.alive(entity) ? static_cast<T*>(component.members.find(entity.index()))
                                          : nullptr;
        }
    }

    /// Notes that an entity's value is being written in place.
    void mark(Component& component, std::uint32_t index, Record record) const {
        if (parallel) [[unlikely]] {
            check_access(component, true);
        }
        component.mark(component.column(record.table()), index, now());
    }

    Tick now() const { return tick.load(std::memory_order_relaxed); }

    /// For a reader of changes: returns a date that no earlier write exceeds and every later does.
    Tick advance() const { return tick.fetch_add(1, std::memory_order_relaxed); }

    /// Whether a loop may still be writing to rows of it that were marked in advance. A cache of
    /// derived data must then not consider itself up to date.
    bool lent(const Component& component) const { return load(component.lent) == scope; }

    /// Looks for the same type as another shared library introduced it.
    [[gnu::pure]] Component* find_twin(const Type& type) const;

    /// Fails if the running system did not declare this access.
    void check_access(const Component& component, bool writes) const;

    [[noreturn]] void fail_missing(Entity entity, const Type& type) const;

    EntityIndex entities;
    Hierarchy hierarchy;

    mutable std::atomic<Tick> tick = 1;

    /// How many scopes are open. While any is, changes are recorded.
    std::uint32_t defer_depth = 0;
    /// Goes up whenever the outermost scope ends.
    Tick scope = 1;
    /// Jobs may be running on other threads. It implies an open scope.
    bool parallel = false;

    Core* core = nullptr;

    AddressMap<Component, 512> components;
    AddressMap<SpawnPlan, 128> spawn_plans;
};

} // namespace troupe::detail
