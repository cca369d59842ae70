#include <troupe/scene/drawing.hpp>
#include <troupe/space/pose.hpp>

namespace troupe {

IsoProjection IsoProjection::of_grid(const World& world, Entity grid) {
    const auto& cells = world.get<IsoGrid>(grid);
    const float middle = (static_cast<float>(cells.width) + static_cast<float>(cells.height)) / 2;

    IsoProjection projection{cells.cell_size, {0.0F, middle * cells.cell_size.y}};
    if (domain_of(world, grid) != TransformDomain::isometric) {
        projection.origin += glm::vec2(world_position(world, grid));
    }
    return projection;
}

IsoProjection IsoProjection::of_world(World& world) {
    const Entity grid = world.query<const IsoGrid>().first();
    return grid ? of_grid(world, grid) : IsoProjection();
}

glm::vec2 IsoProjection::to_plane(glm::vec3 position) const {
    const glm::vec2 steps(position.x - position.y, -position.x - position.y);
    return origin + steps * half_cell + glm::vec2(0.0F, position.z);
}

glm::vec3 IsoProjection::to_tiles(glm::vec2 point, float height) const {
    const glm::vec2 steps = (point - origin - glm::vec2(0.0F, height)) / half_cell;
    return {(steps.x - steps.y) / 2, (-steps.x - steps.y) / 2, height};
}

glm::vec2 IsoProjection::point_of(const World& world, Entity entity, glm::vec3 position) const {
    return domain_of(world, entity) == TransformDomain::isometric ? to_plane(position)
                                                                  : glm::vec2(position);
}

} // namespace troupe
