// Pushing bodies. A body's velocity is a field of its Rigidbody2D and its place is its Transform2D,
// so to set either, write the component. Vectors and points here are in world space.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

namespace troupe {

// Each of these changes the velocity at once. It throws if the entity has no Rigidbody2D, and does
// nothing unless the body is dynamic. A force is an impulse of `force * clock.fixed_step()`.

void add_impulse(World& world, Entity entity, glm::vec2 impulse);

/// Off its centre of mass, this also turns the body, unless its rotation is locked.
void add_impulse_at(World& world, Entity entity, glm::vec2 impulse, glm::vec2 point);

/// Counter-clockwise.
void add_angular_impulse(World& world, Entity entity, float impulse);

[[nodiscard]] glm::vec2 gravity_of(const World& world);

/// Overrides the settings' gravity and wakes every body. Saves and checkpoints keep it.
void set_gravity(World& world, glm::vec2 gravity);

/// Whether it is a dynamic body that has come to rest, and is left alone until it is disturbed.
[[nodiscard]] bool is_sleeping(const World& world, Entity entity);

} // namespace troupe
