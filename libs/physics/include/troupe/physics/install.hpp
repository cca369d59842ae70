#pragma once

#include <troupe/ecs.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/project.hpp>

namespace troupe {

/// Where bodies move among the systems of `Phase::fixed_update`: after a game's own, and after
/// deadlines. A system that reads `contact_events` takes a higher order.
inline constexpr int physics_order = deadline_order + 500'000;

/// Simulates every enabled entity that has a Rigidbody2D or a 2D collider. It needs no scene and no
/// scripts. For a project's gravity and layers, pass `project.settings().physics`.
void install_physics(World& world, const PhysicsSettings& settings = {});

/// Gives scripts the Physics2D services, and the collision and trigger hooks. Call it after
/// `install_physics` and `install_script`, and before scripts start.
void install_physics_services(World& world);

} // namespace troupe
