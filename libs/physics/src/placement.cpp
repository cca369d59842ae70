#include "placement.hpp"

#include <troupe/scene/physics_components.hpp>
#include <troupe/space/pose.hpp>
#include <troupe/space/rotation.hpp>

#include <cmath>
#include <ranges>
#include <vector>

namespace troupe::physics {
namespace {

glm::vec2 turned(glm::vec2 vector, SineCosine turn) {
    return {turn.cosine * vector.x - turn.sine * vector.y,
            turn.sine * vector.x + turn.cosine * vector.y};
}

bool keeps_angles(const Stretch& stretch) {
    return stretch.x_axis.y == 0 && stretch.y_axis.x == 0 &&
           std::abs(stretch.x_axis.x) == std::abs(stretch.y_axis.y);
}

/// Turns the placement of a parent into that of its child, but for the position.
void descend(Placement& placement, const Transform2D& local) {
    Stretch& stretch = placement.stretch;
    const bool mirrored = stretch.x_axis.x * stretch.y_axis.y < stretch.x_axis.y * stretch.y_axis.x;
    placement.handedness = mirrored ? -1.0F : 1.0F;
    placement.angle += placement.handedness * local.rotation;

    // The child's turn moves out through the parent's stretch, which an even scale does not feel.
    if (local.rotation != 0 && std::isfinite(local.rotation) && !keeps_angles(stretch)) {
        const auto [sine, cosine] = sine_cosine(local.rotation);
        const SineCosine back{-placement.handedness * sine, cosine};
        stretch = {turned(stretch.x_axis * cosine + stretch.y_axis * sine, back),
                   turned(stretch.y_axis * cosine - stretch.x_axis * sine, back)};
    }

    stretch.x_axis *= local.scale.x;
    stretch.y_axis *= local.scale.y;
}

} // namespace

Placement placement_of(const World& world, Entity entity) {
    Placement placement;
    const auto pass = [&](Entity link) {
        if (const auto* local = world.try_get<Transform2D>(link)) {
            descend(placement, *local);
        }

        const auto* body = world.try_get<Rigidbody2D>(link);
        const BodyType type = body != nullptr ? body->body_type : BodyType::static_body;
        if (type == BodyType::dynamic || (type == BodyType::kinematic && !placement.mover)) {
            placement.mover = link;
        }
    };

    if (const auto* local = world.try_get<Transform2D>(entity)) {
        std::vector<Entity> ancestors;
        for (Entity above = world.parent(entity);
             above && domain_of(world, above) == TransformDomain::two_d;
             above = world.parent(above)) {
            ancestors.push_back(above);
        }
        for (const Entity ancestor : std::views::reverse(ancestors)) {
            pass(ancestor);
        }

        placement.position =
            ancestors.empty() ? local->position : glm::vec2(world_position(world, entity));
        placement.carried = static_cast<bool>(placement.mover);
        placement.depth = static_cast<std::uint32_t>(ancestors.size());
    }

    pass(entity);
    return placement;
}

} // namespace troupe::physics
