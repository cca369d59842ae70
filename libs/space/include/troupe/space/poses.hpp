#pragma once

#include <troupe/space/pose.hpp>

#include <cstdint>
#include <span>

namespace troupe {

/// `world_pose` of many live entities, given by `Entity::index` as in `Rows::indices`. `poses` has
/// room for them all. After `propagate` it is little more than a copy.
void world_poses(const World& world, std::span<const std::uint32_t> indices,
                 std::span<WorldPose> poses);

} // namespace troupe
