#include "affine.hpp"
#include "pose_cache.hpp"

#include <troupe/space/radius.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace troupe::detail {
namespace {

struct Ball {
    glm::vec3 center;
    float radius;

    /// In double precision, where no square of a float overflows or vanishes.
    [[nodiscard]] bool contains(glm::vec3 point) const {
        const glm::dvec3 offset = glm::dvec3(point) - glm::dvec3(center);
        return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <=
               double{radius} * radius;
    }

    /// A little wide, so that rounding leaves out nothing that `contains` would accept.
    [[nodiscard]] Box bounds() const {
        const float reach = radius * (1 + 4 * std::numeric_limits<float>::epsilon());
        return {center - reach, center + reach};
    }
};

/// For parallel code, which may not update the index.
void test_every_entity(const World& world, const Ball& ball, std::vector<Entity>& found) {
    for (std::uint32_t index = 0; index < world.store().entities.slots(); ++index) {
        const Entity entity = world.entity_at(index);
        if (entity && ball.contains(world_position(world, entity))) {
            found.push_back(entity);
        }
    }
}

void add_those_without_transforms(World& world, std::vector<Entity>& found) {
    const std::size_t placed = found.size();
    const Filter unplaced = Filter()
                                .without(type_of<Transform2D>())
                                .without(type_of<Transform3D>())
                                .without(type_of<IsoTransform>())
                                .include_disabled();

    for (const Entity entity : world.query(unplaced).entities()) {
        found.push_back(entity);
    }
    if (found.size() != placed) {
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
    if (world.store().parallel) {
        detail::test_every_entity(world, ball, found);
        return;
    }

    const detail::Transforms transforms(world.store());
    detail::PoseCache& cache = detail::PoseCache::of(world);
    cache.propagate(transforms, world.executor());

    detail::PointIndex& points = cache.points(transforms);
    std::vector<std::uint32_t> candidates;
    points.find(ball.bounds(), candidates);

    for (const std::uint32_t index : candidates) {
        if (ball.contains(points.position(index)) && transforms.of(index).domain != Domain::none) {
            found.push_back(world.store().entities.handle(index));
        }
    }
    if (ball.contains(glm::vec3(0))) {
        detail::add_those_without_transforms(world, found);
    }
}

} // namespace troupe
