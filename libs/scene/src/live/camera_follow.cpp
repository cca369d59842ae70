#include "live/drawing_systems.hpp"

#include <troupe/scene/drawing.hpp>
#include <troupe/space/pose.hpp>

#include <glm/common.hpp>

namespace troupe {

glm::vec2 follow_goal(const Camera2D& camera, glm::vec2 target) {
    glm::vec2 goal = target + camera.follow_offset;
    goal = glm::max(goal, camera.bounds_min.value_or(goal));
    return glm::min(goal, camera.bounds_max.value_or(goal));
}

bool follows_target(const World& world, Entity camera) {
    const Entity target = world.get<Camera2D>(camera).target;
    return world.alive(target) && target != camera && !world.is_descendant(target, camera);
}

void detail::follow_targets(World& world, float dt) {
    world.query<const Camera2D>().each([&](Entity entity, const Camera2D& camera) {
        if (!follows_target(world, entity)) {
            return;
        }

        const IsoProjection tiles = IsoProjection::of_world(world);
        const glm::vec3 here = world_position(world, entity);
        const glm::vec2 point = follow_goal(
            camera, tiles.point_of(world, camera.target, world_position(world, camera.target)));
        glm::vec3 goal = domain_of(world, entity) == TransformDomain::isometric
                             ? tiles.to_tiles(point, here.z)
                             : glm::vec3(point, here.z);

        // Close to an exponential approach, but the same to the bit on every machine.
        if (camera.follow_speed > 0) {
            const float pull = camera.follow_speed * dt;
            goal = here + (goal - here) * (pull / (1 + pull));
        }
        if (goal != here) {
            try_set_world_position(world, entity, goal);
        }
    });
}

} // namespace troupe
