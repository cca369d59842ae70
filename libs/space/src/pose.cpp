#include "affine.hpp"
#include "pose_cache.hpp"

#include <troupe/space/pose.hpp>

#include <array>
#include <memory_resource>
#include <vector>

namespace troupe::detail {
namespace {

/// Walks up to the root, and multiplies back down from the highest ancestor that has changed since
/// `cache` was propagated, by the same kernel and so to the same bits. With no cache, all have.
PoseRows recompute(const Transforms& transforms, const PoseCache* cache, std::uint32_t index,
                   TransformDomain domain) {
    constexpr std::size_t usual_depth = 32;
    std::array<const void*, usual_depth> stack_memory;
    std::pmr::monotonic_buffer_resource memory(stack_memory.data(), sizeof stack_memory);
    std::pmr::vector<const void*> chain(&memory);
    chain.reserve(usual_depth);

    const Hierarchy& hierarchy = transforms.store().hierarchy;
    const PoseRows* start = nullptr;
    std::size_t stale = 0;

    for (; index != no_index; index = hierarchy[index].parent) {
        const Placement placement = transforms.of(index);
        const bool inherited = placement.domain == domain;
        if (inherited) {
            chain.push_back(placement.transform);
        }

        // One that ends the chain still counts: it may have been part of it until it changed.
        if (cache == nullptr || transforms.changed(index, *cache->date())) {
            stale = chain.size();
            start = nullptr;
        } else if (inherited && start == nullptr) {
            start = &(*cache)[index];
        }

        if (!inherited) {
            break;
        }
    }

    if (stale == 0) {
        return *start;
    }

    PoseRows pose;
    PoseBatch batch;
    for (const PoseRows* parent = start; stale > 0; parent = &pose) {
        --stale;
        if (batch.add(parent, chain[stale], &pose) || stale == 0) {
            compose(domain, batch);
            batch.size = 0;
        }
    }
    return pose;
}

/// For a live entity.
[[gnu::noinline]] PoseRows walk(const World& world, const PoseCache* cache, Entity entity) {
    const Transforms transforms(detail::store_of(world));
    const TransformDomain domain = transforms.of(entity.index()).domain;
    if (domain == TransformDomain::none) {
        return {};
    }
    return recompute(transforms, cache != nullptr && cache->date() ? cache : nullptr,
                     entity.index(), domain);
}

[[noreturn, gnu::cold]] void fail_to_read(const World& world, Entity entity) {
    world.fail("cannot read the world pose of " + world.label(entity) + ", which is not alive");
}

/// Returns `take(rows)`, so that a cached pose is read where it lies.
template <typename Take>
auto read_pose(const World& world, Entity entity, Take take) {
    const TableId table = detail::store_of(world).entities.find(entity).table();
    const auto* cache = world.try_resource<PoseCache>();

    if (cache != nullptr && cache->is_current() &&
        cache->transforms().in_table(table).domain != TransformDomain::none) [[likely]] {
        return take((*cache)[entity.index()]);
    }
    if (table == nowhere) {
        fail_to_read(world, entity);
    }
    return take(walk(world, cache, entity));
}

/// Returns why it could not, or null.
const char* move_to(World& world, Entity entity, glm::vec3 position) {
    const TransformDomain domain = domain_of(world, entity);
    if (domain == TransformDomain::none) {
        return world.alive(entity) ? "it has no transform" : "it is not alive";
    }
    if (domain == TransformDomain::two_d) {
        position.z = 0;
    }
    if (!is_finite(position)) {
        return "the position is not finite";
    }

    if (const Entity parent = world.parent(entity); domain_of(world, parent) == domain) {
        const std::optional<glm::vec3> local = local_position(world_pose(world, parent), position);
        if (!local) {
            return "its parent's scale is zero, or too near it, along an axis";
        }
        position = *local;
    }

    if (domain == TransformDomain::three_d) {
        world.get_mut<Transform3D>(entity).position = position;
    } else if (domain == TransformDomain::two_d) {
        world.get_mut<Transform2D>(entity).position = glm::vec2(position);
    } else {
        auto& transform = world.get_mut<IsoTransform>(entity);
        transform.tile = glm::vec2(position);
        transform.height = position.z;
    }
    return nullptr;
}

} // namespace
} // namespace troupe::detail

namespace troupe {

TransformDomain domain_of(const World& world, Entity entity) {
    const detail::Store& store = detail::store_of(world);
    return detail::Transforms(store).in_table(store.entities.find(entity).table()).domain;
}

WorldPose world_pose(const World& world, Entity entity) {
    return detail::read_pose(world, entity, [](const detail::PoseRows& rows) {
        return WorldPose{rows.column(0), rows.column(1), rows.column(2), rows.column(3)};
    });
}

glm::vec3 world_position(const World& world, Entity entity) {
    return detail::read_pose(world, entity,
                             [](const detail::PoseRows& rows) { return rows.position(); });
}

std::optional<WorldPose> try_world_pose(const World& world, Entity entity) {
    return world.alive(entity) ? std::optional(world_pose(world, entity)) : std::nullopt;
}

void set_world_position(World& world, Entity entity, glm::vec3 position) {
    if (const char* reason = detail::move_to(world, entity, position)) {
        world.fail("cannot set the world position of " + world.label(entity) + ": " + reason);
    }
}

bool try_set_world_position(World& world, Entity entity, glm::vec3 position) {
    return detail::move_to(world, entity, position) == nullptr;
}

} // namespace troupe
