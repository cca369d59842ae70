#pragma once

// The bodies of World's templates. Most only name their types and call the compiled core. Reads
// and the plainest spawn are done here, because a call would cost as much as they do.

#include <troupe/ecs/detail/quiet_paths.hpp>
#include <troupe/ecs/world.hpp>

#include <new>
#include <type_traits>
#include <utility>

namespace troupe {

namespace detail {

/// Whether putting a value in a new row is a copy and nothing else.
template <typename T>
inline constexpr bool is_plain =
    !is_link<T> && std::is_trivially_copyable_v<T> && storage_of<T> == Storage::table &&
    tracking_of<T> == Tracking::column;

/// Its address stands for a list of types, and its value is the list's hash.
template <typename... Ts>
inline constexpr std::uint64_t shape = [] {
    std::uint64_t hash = 0;
    ((hash = hash * 31 + type_of<Ts>().hash), ...);
    return hash;
}();

template <typename T, typename F>
ObserverFunction erase_observer(F observer) {
    return [observer = std::move(observer)](Entity entity, [[maybe_unused]] Entity target,
                                            [[maybe_unused]] const void* value) mutable {
        if constexpr (storage_of<T> != Storage::relationship) {
            if constexpr (std::is_invocable_v<F&, Entity>) {
                observer(entity);
            } else if constexpr (std::is_invocable_v<F&, Entity, const T&>) {
                observer(entity, *static_cast<const T*>(value));
            } else {
                static_assert(never<F>, "an observer takes (Entity) or (Entity, const T&)");
            }
        } else if constexpr (std::is_invocable_v<F&, Entity, Entity>) {
            observer(entity, target);
        } else if constexpr (std::is_invocable_v<F&, Entity, Entity, const T&>) {
            observer(entity, target, *static_cast<const T*>(value));
        } else {
            static_assert(never<F>, "an observer of a relationship takes (Entity source, Entity "
                                    "target), and then a const T& if it likes");
        }
    };
}

template <typename F, typename... Ts>
void call_initialiser(F& initialise, std::size_t i, Entity entity, Ts&... values) {
    if constexpr (std::is_invocable_v<F&, std::size_t, Ts&...>) {
        initialise(i, values...);
    } else if constexpr (std::is_invocable_v<F&, std::size_t, Entity, Ts&...>) {
        initialise(i, entity, values...);
    } else {
        static_assert(never<F>, "the callback takes a std::size_t, an Entity if it likes, then in "
                                "order T& for each T, tags included");
    }
}

/// Passes `dt` ahead of whatever a query passes.
template <typename F>
struct WithTime {
    template <typename... Values>
        requires std::is_invocable_v<const F&, float, Values...>
    void operator()(Values&&... values) const {
        visit(float{dt}, std::forward<Values>(values)...);
    }

    const F& visit;
    float dt;
};

} // namespace detail

template <typename... Ts>
Entity World::spawn(Ts... values) {
    if constexpr ((detail::is_plain<Ts> && ...) &&
                  sizeof...(Ts) <= detail::SpawnPlan::most_inline) {
        return spawn_planned(values...);
    } else {
        return spawn_items(detail::items_of(values...));
    }
}

template <typename... Ts>
Entity World::spawn_planned(Ts&... values) {
    const std::uint64_t& shape = detail::shape<Ts...>;
    const detail::SpawnPlan* plan = store_.spawn_plans.find(&shape, shape);

    if (plan == nullptr || deferring() || !plan->table->quiet ||
        plan->table->capacity != plan->capacity || plan->table->size == plan->capacity ||
        !store_.entities.has_room()) [[unlikely]] {
        // Copies, so that the values need no address and can stay in registers on the fast path.
        return [&](Ts... copies) {
            return spawn_and_plan(&shape, shape, detail::items_of(copies...));
        }(std::move(values)...);
    }

    detail::Table& table = *plan->table;
    const std::uint32_t row = table.size++;
    [[maybe_unused]] std::byte* const* start = plan->starts;
    (detail::place_at(*start++ + std::size_t{row} * type_of<Ts>().size, values), ...);

    const Entity entity = store_.entities.create(table.id, row);
    table.entities[row] = entity.index();
    table.arrived = store_.now();
    return entity;
}

template <typename... Ts>
Entity World::try_spawn(Ts... values) {
    return try_spawn_items(detail::items_of(values...));
}

template <typename T>
const T* World::try_get(Entity entity) const {
    if constexpr (storage_of<T> == Storage::relationship) {
        return static_cast<const T*>(try_get(entity, type_of<T>()));
    } else {
        detail::Component* found = store_.find(type_of<T>());
        return found != nullptr ? Accessor<T>(store_, *found).try_get(entity) : nullptr;
    }
}

template <typename T>
T* World::try_get_mut(Entity entity) {
    if constexpr (storage_of<T> == Storage::relationship) {
        return static_cast<T*>(try_get_mut(entity, type_of<T>()));
    } else {
        detail::Component* found = store_.find(type_of<T>());
        return found != nullptr ? Accessor<T>(store_, *found).try_get_mut(entity) : nullptr;
    }
}

template <typename T>
const T& World::get(Entity entity) const {
    const T* value = try_get<T>(entity);
    if (value == nullptr) [[unlikely]] {
        store_.fail_missing(entity, type_of<T>());
    }
    return *value;
}

template <typename T>
T& World::get_mut(Entity entity) {
    T* value = try_get_mut<T>(entity);
    if (value == nullptr) [[unlikely]] {
        store_.fail_missing(entity, type_of<T>());
    }
    return *value;
}

template <typename... Ts>
bool World::has(Entity entity) const {
    static_assert(sizeof...(Ts) > 0,
                  "name the components to look for; alive() asks about the entity");
    return ((try_get<Ts>(entity) != nullptr) && ...);
}

template <typename T>
void World::mark_dirty(Entity entity) {
    try_get_mut<T>(entity);
}

template <typename T>
Accessor<T> World::accessor() {
    static_assert(!std::is_same_v<T, ChildOf>, "ChildOf has no value: use parent()");
    return {store_, component(type_of<T>())};
}

template <typename... Ts>
inline void World::set(Entity entity, Ts... values) {
    if constexpr (detail::is_one_plain_value<Ts...>) {
        if (void* place = detail::quiet_place(store_, type_of<Ts>()..., entity)) [[likely]] {
            detail::place_at(place, values...);
        } else {
            [&](Ts... copies) { set_items(entity, detail::items_of(copies...)); }(values...);
        }
    } else {
        set_items(entity, detail::items_of(values...));
    }
}

template <typename... Ts>
bool World::try_set(Entity entity, Ts... values) {
    return try_set_items(entity, detail::items_of(values...));
}

template <typename... Ts>
void World::add(Entity entity) {
    add_items(entity, detail::default_items<Ts...>);
}

template <std::equality_comparable T>
void World::set_if_different(Entity entity, T value) {
    set_item_if_different(entity, detail::item_of(value), [](const void* left, const void* right) {
        return static_cast<bool>(*static_cast<const T*>(left) == *static_cast<const T*>(right));
    });
}

template <typename... Ts>
inline void World::remove(Entity entity) {
    if constexpr (detail::is_one_plain_value<Ts...>) {
        if (detail::remove_quietly(store_, type_of<Ts>()..., entity)) [[likely]] {
            return;
        }
    }
    remove_types(entity, detail::types_to_remove<Ts...>());
}

template <typename... Ts>
void World::spawn_batch(std::size_t count, Ts... values) {
    spawn_batch_items(count, detail::items_of(values...));
}

template <typename... Ts>
void World::spawn_batch(std::span<Entity> spawned, Ts... values) {
    spawn_batch_items(spawned.size(), detail::items_of(values...), spawned);
}

template <typename... Ts, typename F>
void World::spawn_each(std::size_t count, F initialise) {
    const std::span<const Item> items = detail::default_items<Ts...>;

    if constexpr (((storage_of<Ts> == Storage::table && !detail::is_tag<Ts>) && ...)) {
        const auto fill_rows = [&](std::size_t first, Rows rows) {
            [&](Ts*... columns) {
                for (std::size_t row = 0, size = rows.size(); row < size; ++row) {
                    detail::call_initialiser(initialise, first + row, rows.entity(row),
                                             columns[row]...);
                }
            }(const_cast<Ts*>(rows.get<Ts>().data())...);
        };
        if (spawn_rows(count, items, fill_rows)) {
            return;
        }
    }

    const auto fill_one = [&](std::size_t i, Entity entity, [[maybe_unused]] void* const* values) {
        [&]<std::size_t... at>(std::index_sequence<at...>) {
            detail::call_initialiser(initialise, i, entity, *static_cast<Ts*>(values[at])...);
        }(std::index_sequence_for<Ts...>{});
    };
    spawn_batch_items(count, items, {}, fill_one);
}

template <typename... Ts>
void World::set_batch(std::span<const Entity> entities, Ts... values) {
    set_batch_items(entities, detail::items_of(values...));
}

template <typename... Ts>
void World::remove_batch(std::span<const Entity> entities) {
    remove_batch_types(entities, detail::types_to_remove<Ts...>());
}

template <typename... Ts>
void World::reserve(std::size_t count) {
    reserve_types(count, detail::type_list<Ts...>);
}

template <typename T, typename F>
Subscription World::on_add(F observer, const std::string& name) {
    return observe(ComponentEvent::add, type_of<T>(),
                   detail::erase_observer<T>(std::move(observer)), name);
}

template <typename T, typename F>
Subscription World::on_set(F observer, const std::string& name) {
    return observe(ComponentEvent::set, type_of<T>(),
                   detail::erase_observer<T>(std::move(observer)), name);
}

template <typename T, typename F>
Subscription World::on_remove(F observer, const std::string& name) {
    return observe(ComponentEvent::remove, type_of<T>(),
                   detail::erase_observer<T>(std::move(observer)), name);
}

template <typename Relationship>
void World::relate(Entity source, Entity target, Relationship data) {
    set(source, Link<Relationship>{target, std::move(data)});
}

template <typename Relationship>
void World::unrelate(Entity source, Entity target) {
    unrelate(source, type_of<Relationship>(), target);
}

template <typename Relationship>
bool World::has(Entity source, Entity target) const {
    return try_get<Relationship>(source, target) != nullptr;
}

template <typename Relationship>
const Relationship& World::get(Entity source, Entity target) const {
    const auto* value = try_get<Relationship>(source, target);
    if (value == nullptr) [[unlikely]] {
        fail_no_link(source, type_of<Relationship>(), target);
    }
    return *value;
}

template <typename Relationship>
Relationship& World::get_mut(Entity source, Entity target) {
    auto* value = try_get_mut<Relationship>(source, target);
    if (value == nullptr) [[unlikely]] {
        fail_no_link(source, type_of<Relationship>(), target);
    }
    return *value;
}

template <typename Relationship>
const Relationship* World::try_get(Entity source, Entity target) const {
    return static_cast<const Relationship*>(try_get(source, type_of<Relationship>(), target));
}

template <typename Relationship>
Relationship* World::try_get_mut(Entity source, Entity target) {
    return static_cast<Relationship*>(try_get_mut(source, type_of<Relationship>(), target));
}

template <typename Relationship>
Entity World::target(Entity source) const {
    return targets<Relationship>(source).first();
}

template <typename Relationship>
EntityRange World::targets(Entity source) const {
    return targets(source, type_of<Relationship>());
}

template <typename Relationship>
EntityRange World::sources(Entity target) const {
    return sources(target, type_of<Relationship>());
}

template <typename T, typename... Arguments>
T& World::emplace_resource(Arguments&&... arguments) {
    return *static_cast<T*>(build_resource(type_of<T>(), [&](void* place) {
        ::new (place) T(std::forward<Arguments>(arguments)...);
    }));
}

template <typename T>
T& World::set_resource(T value) {
    return emplace_resource<T>(std::move(value));
}

template <typename T>
T* World::try_resource() {
    detail::Component* found = store_.find(type_of<T>());
    if (found == nullptr) {
        return nullptr;
    }

    if (store_.parallel) [[unlikely]] {
        store_.check_access(*found, !std::is_const_v<T>);
    }
    return static_cast<T*>(found->resource);
}

template <typename T>
const T* World::try_resource() const {
    const detail::Component* found = store_.find(type_of<T>());
    return found != nullptr ? static_cast<const T*>(found->resource) : nullptr;
}

template <typename T>
T& World::resource() {
    T* value = try_resource<T>();
    if (value == nullptr) [[unlikely]] {
        fail_no_resource(type_of<T>());
    }
    return *value;
}

template <typename T>
const T& World::resource() const {
    const T* value = try_resource<T>();
    if (value == nullptr) [[unlikely]] {
        fail_no_resource(type_of<T>());
    }
    return *value;
}

template <typename T>
void World::remove_resource() {
    remove_resource(type_of<T>());
}

template <typename... Ts>
Entity World::spawn_prefab(const Prefab& prefab, Ts... overrides) {
    return instantiate(prefab, detail::items_of(overrides...));
}

template <typename... Ts>
Entity World::spawn_prefab(std::string_view prefab_name, Ts... overrides) {
    return instantiate(prefab_named(prefab_name), detail::items_of(overrides...));
}

template <typename T>
const Type& World::declare() {
    return declare(type_of<T>());
}

template <typename... Terms, typename F>
SystemId World::add_parallel_system(SystemOptions options, F visit) {
    if constexpr (detail::CallerOf<Terms...>::template fits<const F, float>) {
        const Query<Terms...> matches = query<Terms...>();
        options.access.merge(matches.access());

        return add_system(std::move(options),
                          [matches, visit = std::move(visit)](World&, float dt) {
                              matches.parallel_each(detail::WithTime<F>{visit, dt});
                          });
    } else {
        static_assert(detail::never<F>, "the callback takes a float dt, then what a parallel_each "
                                        "over these terms would pass");
        return {};
    }
}

} // namespace troupe
