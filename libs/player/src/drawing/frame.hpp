#pragma once

#include "drawing/layer_filter.hpp"
#include "drawing/projection.hpp"

#include <troupe/player/interpolation.hpp>
#include <troupe/scene/drawing.hpp>

namespace troupe::drawing {

/// The part of a pose that lies in the XY plane.
inline Affine flattened(const WorldPose& pose) {
    return {glm::vec2(pose.x_axis), glm::vec2(pose.y_axis), glm::vec2(pose.position)};
}

/// Takes (column, row) to the middle of that tile on the XY plane.
inline Affine plane_from_tiles(const IsoProjection& tiles) {
    return {tiles.half_cell * glm::vec2(1, -1), -tiles.half_cell, tiles.origin};
}

/// How a frame shows the world. It stays good after the world has moved on.
struct Viewpoint {
    glm::vec2 size{1.0F, 1.0F};
    View2D flat;
    std::optional<Lens> lens;
    IsoProjection tiles;
};

/// An entity's place in a frame, for something flat that it shows.
struct Placement {
    /// From the entity's own units, with Y up.
    Affine pixels;

    /// Greater is farther away. Only an isometric or 3D entity has any.
    float depth = 0;
};

/// What every part of drawing needs to know of the frame in hand.
struct Frame {
    Frame(World& drawn, glm::vec2 size)
        : world(drawn), poses(drawn), view{size, {}, {}, IsoProjection::of_world(drawn)} {}

    World& world;
    DrawnPoses poses;
    Viewpoint view;

    /// Follows `view.flat`, through `look_at`.
    Affine pixels;

    glm::vec4 background{0.0F, 0.0F, 0.0F, 1.0F};
    LayerFilter flat_layers;
    LayerFilter solid_layers;

    void look_at(const View2D& flat) {
        view.flat = flat;
        pixels = pixels_from_plane(flat, view.size);
    }

    /// From the entity's own units to the XY plane. Of an isometric entity's footprint, `pivot`
    /// picks the point that is its origin, as it does of a sprite.
    Affine on_plane(Entity entity, glm::vec2 pivot = {0.5F, 0.5F}) const;

    /// In a 3D view, what a 3D entity shows faces the eye. Empty if that cannot see it.
    std::optional<Placement> place(Entity entity, glm::vec2 pivot = {0.5F, 0.5F}) const;

    /// Whether it is placed by the 3D view, and not on the plane.
    bool is_in_depth(Entity entity) const {
        return view.lens && domain_of(world, entity) == TransformDomain::three_d;
    }

    bool shows_flat(Entity entity, std::string_view own_layer = {}) const {
        return (is_in_depth(entity) ? solid_layers : flat_layers).shows(world, entity, own_layer);
    }
};

} // namespace troupe::drawing
