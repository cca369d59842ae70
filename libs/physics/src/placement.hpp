#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

#include <cstdint>

namespace troupe::physics {

/// What is left of a world pose without its position and angle: scale, mirroring and shear.
struct Stretch {
    glm::vec2 x_axis{1.0F, 0.0F};
    glm::vec2 y_axis{0.0F, 1.0F};
};

/// An entity's world pose, split into the rigid part that a body has and the stretch that goes into
/// its shapes. Unlike a split of the finished matrix, it has no rounding to make the stretch of a
/// turning body flicker, and gives a root's angle back to the bit.
struct Placement {
    glm::vec2 position{0.0F, 0.0F};
    double angle = 0;
    Stretch stretch;

    /// -1 under a mirrored parent, where a local turn goes the other way.
    float handedness = 1.0F;

    /// The body that it moves with: itself if it is dynamic, or else the nearest dynamic ancestor,
    /// or else the highest kinematic body in its chain. Null for scenery.
    Entity mover;

    /// Whether an ancestor is a body that may move.
    bool carried = false;
    std::uint32_t depth = 0;
};

/// Costs the entity's depth.
Placement placement_of(const World& world, Entity entity);

} // namespace troupe::physics
