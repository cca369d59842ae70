#pragma once

// Shortcuts for the commonest changes: those to a trivial component that no rule, observer or
// watched query cares about. They run no user code, so they need no staging and no scope. Each
// returns null or false, having changed nothing, if it does not apply, and the caller then takes
// the general path. Those that give a place leave the caller to store the value, which knows its
// size when compiling.

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/item.hpp>

#include <new>
#include <type_traits>
#include <utility>

namespace troupe::detail {

template <typename... Ts>
inline constexpr bool is_one_plain_value = false;

template <typename T>
inline constexpr bool is_one_plain_value<T> =
    !is_link<T> && std::is_trivially_copyable_v<T> && storage_of<T> != Storage::relationship;

template <typename T>
void place_at(void* place, T& value) {
    if constexpr (!is_tag<T>) {
        ::new (place) T(std::move(value));
    }
}

// These record a `set`: for the end of the scope, and in the queue.
void* deferred_place(Store& store, Component& component, Entity entity);
void* queued_place(Core& core, const Type& type, Entity entity);

// None of the rest may be called while changes are being deferred.

void* table_place(Store& store, Component& component, Entity entity);
bool remove_from_table(Store& store, Component& component, Entity entity);

[[gnu::always_inline]] inline void* sparse_place(Store& store, Component& component,
                                                 const Type& type, Entity entity) {
    if (type.tracking == Tracking::entity || !component.quiet || !store.entities.alive(entity))
        [[unlikely]] {
        return nullptr;
    }

    void* place = component.members.find_or_insert(entity.index(), component.values);
    if (Record& record = store.entities[entity.index()]; !record.flagged()) {
        record.set_flag();
    }
    component.changed = store.now();
    return place;
}

[[gnu::always_inline]] inline bool remove_from_set(Store& store, Component& component,
                                                   const Type& type, Entity entity) {
    if (type.tracking == Tracking::entity || !component.quiet || !store.entities.alive(entity))
        [[unlikely]] {
        return false;
    }

    if (void* value = component.members.take(entity.index())) {
        component.values.give_back(value);
    }
    return true;
}

[[gnu::always_inline]] inline void* quiet_place(Store& store, const Type& type, Entity entity) {
    Component* component = store.components.find(&type, type.hash);
    if (component == nullptr) [[unlikely]] {
        return nullptr;
    }

    if (store.defer_depth != 0) {
        return deferred_place(store, *component, entity);
    }
    return type.storage == Storage::table ? table_place(store, *component, entity)
                                          : sparse_place(store, *component, type, entity);
}

[[gnu::always_inline]] inline bool remove_quietly(Store& store, const Type& type, Entity entity) {
    Component* component = store.components.find(&type, type.hash);
    if (component == nullptr || store.defer_depth != 0) [[unlikely]] {
        return false;
    }

    return type.storage == Storage::table ? remove_from_table(store, *component, entity)
                                          : remove_from_set(store, *component, type, entity);
}

} // namespace troupe::detail
