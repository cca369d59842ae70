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

/// Where `spawn<Ts...>` puts its values, remembered so that the next one is a few stores.
struct SpawnPlan {
    Table* table;
    /// In the order of the arguments.
    std::vector<Column*> columns;
};

/// The part of a world that inline code reads. Everything else is in the compiled Core.
struct Store {
    explicit Store(std::uint32_t max_entities) : entities(max_entities) {}

    /// Null if this world has not met the type.
    Component* find(const Type& type) const {
        Component* component = components.find(&type, type.hash);
        return component != nullptr ? component : find_twin(type);
    }

    /// An entity's value of a table or sparse component, or null.
    template <typename T>
    T* locate(const Component& component, std::uint32_t index, Record record) const {
        using Plain = std::remove_const_t<T>;

        if constexpr (storage_of<Plain> == Storage::table) {
            const Column* column = component.column(record.table());
            if (column == nullptr) [[unlikely]] {
                return nullptr;
            }
            return reinterpret_cast<T*>(column->data) + (is_tag<Plain> ? 0 : record.row());
        } else {
            const bool alive = record.table() != nowhere;
            return alive ? static_cast<T*>(component.members.find(index)) : nullptr;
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
    AddressMap<Component> components;
    AddressMap<SpawnPlan> spawn_plans;
    Hierarchy hierarchy;

    mutable std::atomic<Tick> tick = 1;

    /// How many scopes are open. While any is, changes are recorded.
    std::uint32_t defer_depth = 0;
    /// Goes up whenever the outermost scope ends.
    Tick scope = 1;
    /// Jobs may be running on other threads. It implies an open scope.
    bool parallel = false;

    Core* core = nullptr;
};

} // namespace troupe::detail
