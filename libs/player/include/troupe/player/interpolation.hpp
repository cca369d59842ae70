// Where to draw things. Frames do not fall on fixed steps, so what moves in step after step is
// drawn part of the way through its last one, and its descendants with it. What moves at any other
// time, or only once, is drawn where it is. None of this changes the world's state.
#pragma once

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/fwd.hpp>
#include <troupe/scene/jumps.hpp>
#include <troupe/space/pose.hpp>

#include <cstdint>
#include <span>

namespace troupe {

/// Starts following what each fixed step does to transforms. Without it, everything is drawn at
/// its world pose. A second call does nothing.
void install_interpolation(World& world);

/// Has everything drawn at its world pose, until it moves again. A load or a restore calls it. For
/// one entity, there is `skip_interpolation`.
void reset_interpolation(World& world);

/// Works out this frame's poses, at a cost that follows what moved in the last fixed step. Call it
/// between the world's last change and the two below, which any number of threads may then use.
void interpolate(World& world);

/// Throws if the entity is dead.
WorldPose drawn_pose(const World& world, Entity entity);

/// The same for live entities by `Entity::index`, as in `Rows::indices`. `poses` is as long.
void drawn_poses(const World& world, std::span<const std::uint32_t> indices,
                 std::span<WorldPose> poses);

} // namespace troupe
