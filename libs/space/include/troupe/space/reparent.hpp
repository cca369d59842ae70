#pragma once

#include <troupe/ecs.hpp>

#include <cstdint>

namespace troupe {

/// What stays the same when an entity changes parents.
enum class Keep : std::uint8_t {
    world_pose,
    local_transform,
    /// As much of the world pose as can be kept. Shear is dropped, and under a singular parent
    /// the local transform stays, so neither is a reason to refuse.
    closest_pose,
};

/// Anything but `done` means that nothing changed.
enum class ReparentResult : std::uint8_t {
    done,
    dead_entity,
    dead_parent,
    cycle,           ///< The parent is the entity or one of its descendants.
    other_domain,    ///< The two have different kinds of transform.
    singular_parent, ///< The parent's pose flattens space, so nothing under it can keep a pose.
    needs_shear,     ///< No position, rotation and scale come within 1e-4 of the pose.
};

/// Makes the entity the parent's last child, or a root if `parent` is `Entity{}`. Throws an error
/// that gives the reason, and changes nothing, in each case that `ReparentResult` lists. An entity
/// with no transform gains one in the parent's domain. Costs the depth of the two entities.
///
/// In a deferred scope it is checked at once, and checked again and applied when the scope ends.
void reparent(World& world, Entity entity, Entity parent, Keep keep = Keep::world_pose);

/// Returns the reason where `reparent` throws.
[[nodiscard]] ReparentResult try_reparent(World& world, Entity entity, Entity parent,
                                          Keep keep = Keep::world_pose);

} // namespace troupe
