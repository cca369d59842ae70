#include "pose_cache.hpp"

#include <troupe/space/poses.hpp>

namespace troupe {

void world_poses(const World& world, std::span<const std::uint32_t> indices,
                 std::span<WorldPose> poses) {
    WorldPose* pose = poses.data();

    const auto* cache = world.try_resource<detail::PoseCache>();
    if (cache == nullptr || !cache->is_current()) {
        for (const std::uint32_t index : indices) {
            *pose++ = world_pose(world, world.entity_at(index));
        }
        return;
    }

    // What the cache holds for an entity with no transform is left over, and is not its pose.
    static constexpr detail::PoseRows origin;
    detail::TableId last_table = detail::nowhere;
    bool placed = false;

    for (const std::uint32_t index : indices) {
        if (const detail::TableId table = world.store().entities[index].table();
            table != last_table) {
            last_table = table;
            placed = cache->transforms().in_table(table).domain != Domain::none;
        }

        const detail::PoseRows& rows = placed ? (*cache)[index] : origin;
        *pose++ = {rows.column(0), rows.column(1), rows.column(2), rows.column(3)};
    }
}

} // namespace troupe
