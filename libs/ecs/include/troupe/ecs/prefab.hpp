#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/item.hpp>

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace troupe {

/// A tree of entities to spawn many times. Its parts have pending handles, which links and
/// reflected fields may hold: in each spawned copy they become that copy's entities.
class Prefab {
public:
    /// A prefab whose root has no components.
    Prefab();

    /// The handle of its first part.
    Entity root() const;

    /// Adds a last child to the part `parent`, and returns it.
    template <typename... Ts>
    Entity add(Entity parent, Ts... values) {
        const Entity added = add_part(parent);
        part(added).set(std::move(values)...);
        return added;
    }

    /// Gives the root these components.
    template <typename... Ts>
    Prefab& set(Ts... values) {
        part(root()).set(std::move(values)...);
        return *this;
    }

    /// Throws Error unless `handle` is a part of this prefab.
    Bundle& part(Entity handle);

    /// Parents come before their children.
    std::span<const Bundle> parts() const { return {parts_.data(), parts_.size()}; }

private:
    Entity add_part(Entity parent);

    std::vector<Bundle> parts_;
};

} // namespace troupe
