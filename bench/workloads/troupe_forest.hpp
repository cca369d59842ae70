#pragma once

#include "workloads/material.hpp"
#include "workloads/sized_world.hpp"

#include <troupe/space.hpp>

namespace troupe::bench {

/// Troupe's `Forest`, for the trials of trials/trees.hpp.
class TroupeForest {
public:
    using Handle = Entity;

    explicit TroupeForest(std::size_t most_entities) : world(room_for(most_entities)) {
        install_space(world);
    }

    Entity spawn(const Transform3D& local) { return world.spawn(local); }

    Entity spawn(const Transform3D& local, Entity parent) {
        return world.spawn(local, child_of(parent));
    }

    void set_parent(Entity child, Entity parent) { world.set_parent(child, parent); }
    void destroy(Entity root) { world.destroy(root); }

    void nudge_all() { world.query<Transform3D>().each(nudge); }
    void propagate() { troupe::propagate(world); }

    glm::vec3 position(Entity node) const { return world_position(world, node); }
    std::size_t size() const { return world.size(); }

    World world;
};

} // namespace troupe::bench
