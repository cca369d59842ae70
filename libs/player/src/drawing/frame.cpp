#include "drawing/frame.hpp"

namespace troupe::drawing {
namespace {

/// From an isometric entity's tile to the middle of all that it covers.
glm::vec3 to_middle_of(const IsoTransform& transform) {
    return {(transform.footprint - 1.0F) / 2.0F, 0.0F};
}

} // namespace

Affine Frame::on_plane(Entity entity, glm::vec2 pivot) const {
    const WorldPose pose = poses.of(entity);
    if (domain_of(world, entity) != TransformDomain::isometric) {
        return flattened(pose);
    }

    const auto& transform = world.get<IsoTransform>(entity);
    const glm::vec2 extent = view.tiles.half_cell * (transform.footprint.x + transform.footprint.y);
    const glm::vec2 middle = view.tiles.to_plane(pose.position + to_middle_of(transform));
    return {.origin = middle + extent * glm::vec2(pivot.x - 0.5F, 0.5F - pivot.y)};
}

std::optional<Placement> Frame::place(Entity entity, glm::vec2 pivot) const {
    if (is_in_depth(entity)) {
        const WorldPose pose = poses.of(entity);
        const float depth = view.lens->depth(pose.position);
        const View3D& eye = view.lens->view();
        const bool in_range = depth >= eye.near_clip && depth <= eye.far_clip;
        if (!in_range) {
            return std::nullopt;
        }

        const glm::vec2 scale(glm::length(pose.x_axis), -glm::length(pose.y_axis));
        return Placement{Affine::rectangle(view.lens->to_pixel(pose.position),
                                           scale * view.lens->pixels_per_unit(depth)),
                         depth};
    }

    Placement placement{pixels * on_plane(entity, pivot)};
    if (domain_of(world, entity) == TransformDomain::isometric) {
        // Height only settles the order of a stack: it never brings a thing before a nearer row.
        constexpr float rows_per_height = 1.0F / 256;
        const glm::vec3 at =
            poses.of(entity).position + to_middle_of(world.get<IsoTransform>(entity));
        placement.depth = -(at.x + at.y + at.z * rows_per_height);
    }
    return std::isfinite(placement.depth) ? std::optional(placement) : std::nullopt;
}

} // namespace troupe::drawing
