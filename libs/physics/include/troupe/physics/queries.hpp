// Searching for colliders by shape. Each search sees the world as it is now, with no step needed
// after a spawn or a move, and throws if a point is not finite or lies beyond `physics_range`.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

#include <limits>
#include <optional>
#include <string_view>
#include <vector>

namespace troupe {

/// How far from the origin, along each axis, there is physics.
inline constexpr float physics_range = 1e6F;

// The entities with a collider or trigger that meets the shape, in order of handle. With a `layer`,
// only colliders in that layer count. A negative size is an error.

[[nodiscard]] std::vector<Entity> overlap_point(World& world, glm::vec2 point,
                                                std::string_view layer = {});
[[nodiscard]] std::vector<Entity> overlap_circle(World& world, glm::vec2 center, float radius,
                                                 std::string_view layer = {});
[[nodiscard]] std::vector<Entity> overlap_box(World& world, glm::vec2 center, glm::vec2 size,
                                              float angle = 0.0F, std::string_view layer = {});

struct Ray2D {
    glm::vec2 origin{0.0F, 0.0F};

    /// Of any length. If it is zero, the ray hits nothing.
    glm::vec2 direction{1.0F, 0.0F};
    float distance = std::numeric_limits<float>::infinity();

    /// Unless empty, only colliders in this layer count.
    std::string_view layer = {};
    bool hits_triggers = false;
};

struct RayHit2D {
    Entity entity;
    glm::vec2 point{0.0F, 0.0F};
    glm::vec2 normal{0.0F, 0.0F};
    float distance = 0.0F;
};

/// The nearest hit. A ray passes out of any entity that it starts inside, so that one cast from a
/// body's middle does not hit that body.
[[nodiscard]] std::optional<RayHit2D> raycast(World& world, const Ray2D& ray);

/// One hit for each entity on the way, nearest first.
[[nodiscard]] std::vector<RayHit2D> raycast_all(World& world, const Ray2D& ray);

} // namespace troupe
