#pragma once

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/entity.hpp>

namespace troupe {

/// `World::get` and its kin for one component, with the type looked up once. It stays valid for
/// the life of its world, whatever is spawned or moved.
template <typename T>
class Accessor {
public:
    const T* try_get(Entity entity) const { return store_->locate<const T>(*component_, entity); }

    T* try_get_mut(Entity entity) const {
        T* value = store_->locate<T>(*component_, entity);
        if (value != nullptr) {
            store_->mark(*component_, entity.index(), store_->entities[entity.index()]);
        }
        return value;
    }

    const T& get(Entity entity) const { return demand(entity, try_get(entity)); }
    T& get_mut(Entity entity) const { return demand(entity, try_get_mut(entity)); }
    bool has(Entity entity) const { return try_get(entity) != nullptr; }

private:
    friend class World;

    Accessor(const detail::Store& store, detail::Component& component)
        : store_(&store), component_(&component) {}

    template <typename Found>
    Found& demand(Entity entity, Found* value) const {
        if (value == nullptr) [[unlikely]] {
            store_->fail_missing(entity, type_of<T>());
        }
        return *value;
    }

    const detail::Store* store_;
    detail::Component* component_;
};

} // namespace troupe
