#include "pose_cache.hpp"

#include <troupe/space/pose.hpp>

#include <cstring>

namespace troupe {
namespace {

/// From rows to columns by shuffles, where a compiler would move twelve numbers one by one.
void transpose_into(WorldPose& pose, const detail::PoseRows& rows) {
    using Four [[gnu::vector_size(16)]] = float;
    Four x;
    Four y;
    Four z;
    std::memcpy(&x, &rows.cells[0], sizeof x);
    std::memcpy(&y, &rows.cells[4], sizeof y);
    std::memcpy(&z, &rows.cells[8], sizeof z);

    const Four xy = __builtin_shufflevector(x, y, 0, 2, 4, 6);
    const Four yz = __builtin_shufflevector(y, z, 1, 3, 5, 7);
    const Four zx = __builtin_shufflevector(z, x, 0, 2, 5, 7);
    const Four first = __builtin_shufflevector(xy, zx, 0, 2, 4, 6);
    const Four second = __builtin_shufflevector(yz, xy, 0, 2, 5, 7);
    const Four third = __builtin_shufflevector(zx, yz, 1, 3, 5, 7);

    static_assert(sizeof pose == 3 * sizeof(Four));
    auto* bytes = reinterpret_cast<std::byte*>(&pose);
    std::memcpy(bytes, &first, sizeof(Four));
    std::memcpy(bytes + sizeof(Four), &second, sizeof(Four));
    std::memcpy(bytes + 2 * sizeof(Four), &third, sizeof(Four));
}

} // namespace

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
        if (const detail::TableId table = detail::store_of(world).entities[index].table();
            table != last_table) {
            last_table = table;
            placed = cache->transforms().in_table(table).domain != TransformDomain::none;
        }

        transpose_into(*pose++, placed ? (*cache)[index] : origin);
    }
}

} // namespace troupe
