#include "affine.hpp"
#include "pose_cache.hpp"

#include <troupe/space/radius.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::detail {
namespace {

/// Null in parallel code, which may not update them, unless they are current.
const PointIndex* current_points(World& world) {
    if (detail::store_of(world).parallel) {
        const auto* cache = std::as_const(world).try_resource<PoseCache>();
        return cache != nullptr ? cache->share_points() : nullptr;
    }

    PoseCache& cache = PoseCache::of(world);
    cache.propagate(world.executor());
    return &cache.prepare_points();
}

void test_every_entity(const World& world, const Ball& ball, std::vector<Entity>& found) {
    for (std::uint32_t index = 0; index < detail::store_of(world).entities.slots(); ++index) {
        const Entity entity = world.entity_at(index);
        if (entity && ball.contains(world_position(world, entity))) {
            found.push_back(entity);
        }
    }
}

void add_those_without_transforms(const World& world, std::vector<Entity>& found) {
    const std::vector<Entity> unplaced = world.resource<PoseCache>().unplaced().entities();

    if (!unplaced.empty()) {
        found.insert(found.end(), unplaced.begin(), unplaced.end());
        std::ranges::sort(found, {}, &Entity::index);
    }
}

} // namespace
} // namespace troupe::detail

namespace troupe {

std::vector<Entity> find_in_radius(World& world, glm::vec3 center, float radius) {
    std::vector<Entity> found;
    find_in_radius(world, center, radius, found);
    return found;
}

void find_in_radius(World& world, glm::vec3 center, float radius, std::vector<Entity>& found) {
    if (!detail::is_finite(center)) {
        world.fail("cannot search around a center that is not finite");
    }
    if (!std::isfinite(radius) || radius < 0) {
        world.fail("the radius of a search must be finite and not negative");
    }

    found.clear();
    const detail::Ball ball{center, radius};
    const detail::PointIndex* points = detail::current_points(world);
    if (points == nullptr) {
        detail::test_every_entity(world, ball, found);
        return;
    }

    thread_local std::vector<std::uint32_t> inside;
    points->find(ball, inside);

    const detail::Transforms transforms(detail::store_of(world));
    for (const std::uint32_t index : inside) {
        // Until a restore has ended, there may be points for indices that it took away.
        if (index < detail::store_of(world).entities.slots() &&
            transforms.of(index).domain != TransformDomain::none) {
            found.push_back(detail::store_of(world).entities.handle(index));
        }
    }

    if (ball.contains(glm::vec3(0))) {
        detail::add_those_without_transforms(world, found);
    }
}

} // namespace troupe
