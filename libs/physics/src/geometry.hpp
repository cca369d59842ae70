#pragma once

#include "layers.hpp"
#include "placement.hpp"

#include <box2d/b2_circle_shape.h>
#include <box2d/b2_polygon_shape.h>

#include <string>
#include <variant>
#include <vector>

namespace troupe::physics {

/// What a collider has besides its shape.
struct Surface {
    std::string layer_name;
    Layers::Number layer = 0;
    float friction = 0.0F;
    bool trigger = false;
};

/// A shape that Box2D can take whole. A capsule is three, and a polygon of many corners several.
struct Piece : Surface {
    std::variant<b2CircleShape, b2PolygonShape> outline;

    const b2Shape& shape() const {
        return *std::visit([](const b2Shape& held) { return &held; }, outline);
    }
};

/// All of an entity's colliders, at their size in the world.
struct Geometry {
    /// Relative to `center`.
    std::vector<Piece> pieces;

    /// From the entity's origin: the centre of mass of a dynamic body, and zero for any other.
    glm::vec2 center{0.0F, 0.0F};

    /// The rotational inertia about `center`, for each unit of mass.
    float inertia = 1.0F;

    bool has_solids = false;
    bool has_triggers = false;

    /// What is wrong with its colliders, each as a sentence that starts with the component's name.
    std::vector<std::string> problems;
};

/// Any values give a geometry that is safe for Box2D, with what is unusable left out.
Geometry geometry_of(const World& world, Entity entity, const Stretch& stretch,
                     const Layers& layers);

/// Differs whenever `geometry_of` would, and costs much less.
std::uint64_t fingerprint_geometry(const World& world, Entity entity, const Stretch& stretch);

} // namespace troupe::physics
