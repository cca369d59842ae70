#pragma once

#include <troupe/ecs.hpp>

#include <vector>

namespace troupe {

/// The entities that have jumped to where they are. Whatever draws between fixed steps adds this
/// resource to the world, and empties it as it goes.
struct Jumps {
    static constexpr bool copyable = false;

    std::vector<Entity> entities;
};

inline void describe(Reflect<Jumps>& type) {
    type.name("troupe.Jumps").internal().transient();
}

/// Has the entity drawn where it now is, and not sliding there, until its next fixed step. Call it
/// before or after the move, in the same step. It changes no state.
inline void skip_interpolation(World& world, Entity entity) {
    if (auto* jumps = world.try_resource<Jumps>()) {
        jumps->entities.push_back(entity);
    }
}

} // namespace troupe
