#pragma once

#include <troupe/ecs/detail/quiet_paths.hpp>
#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/item.hpp>

#include <functional>
#include <span>
#include <utility>

namespace troupe {

/// The world's queue of changes. What is queued between steps applies at the start of the next,
/// and what is queued during one at its end, in order. Each call means what World's does, except
/// that a change to an entity that is dead by then is dropped, and any other failure goes to the
/// error handler.
class Commands {
public:
    /// Returns the final handle, which is not alive until the queue is applied. In parallel code
    /// it returns a pending one.
    template <typename... Ts>
    Entity spawn(Ts... values) {
        return spawn_items(detail::items_of(values...));
    }

    template <typename... Ts>
    void set(Entity entity, Ts... values) {
        if constexpr (detail::is_one_plain_value<Ts...>) {
            if (void* place = detail::queued_place(*core_, type_of<Ts>()..., entity)) {
                detail::place_at(place, values...);
                return;
            }
        }
        set_items(entity, detail::items_of(values...));
    }

    template <typename... Ts>
    void add(Entity entity) {
        add_items(entity, detail::default_items<Ts...>);
    }

    template <typename... Ts>
    void remove(Entity entity) {
        remove_types(entity, detail::types_to_remove<Ts...>());
    }

    template <typename Relationship>
    void relate(Entity source, Entity target, Relationship data = {}) {
        set(source, Link<Relationship>{target, std::move(data)});
    }

    template <typename Relationship>
    void unrelate(Entity source, Entity target) {
        unrelate(source, type_of<Relationship>(), target);
    }

    void destroy(Entity entity);
    void set_parent(Entity child, Entity parent);
    void set_enabled(Entity entity, bool enabled);

    /// Queues any other work.
    void call(std::function<void(World&)> function);

    Entity spawn_items(std::span<const Item> items);
    void set_items(Entity entity, std::span<const Item> items);
    void add_items(Entity entity, std::span<const Item> items);
    void remove_types(Entity entity, std::span<const Type* const> types);
    void unrelate(Entity source, const Type& relationship, Entity target);

    /// Applies the queue now, or when the open scope ends. For a world that is never stepped.
    void flush();

private:
    friend class World;

    explicit Commands(detail::Core& core) : core_(&core) {}

    detail::Core* core_;
};

} // namespace troupe
