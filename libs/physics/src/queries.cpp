#include "numbers.hpp"
#include "simulation.hpp"

#include <troupe/physics/queries.hpp>
#include <troupe/scene/lifetime.hpp>

namespace troupe {
namespace {

using physics::Body;
using physics::Piece;

/// Enough to cross the range of physics from corner to corner, with the colliders at its edges.
constexpr float longest_ray = 6 * physics_range;

void require_in_range(const World& world, glm::vec2 point) {
    if (!physics::in_range(point)) {
        world.fail("the point must be within 1,000,000 units of the origin along each axis");
    }
}

float checked_length(const World& world, float length, const char* name) {
    if (!(length >= 0)) {
        world.fail(std::string("the ") + name + " must be zero or more");
    }
    return std::min(length, longest_ray);
}

/// Null if there is nothing to find.
const physics::Bodies* bodies_to_search(World& world) {
    physics::Simulation& simulation = physics::simulation_of(world);
    return simulation.physical.empty() ? nullptr : &simulation.current_bodies(world);
}

bool is_in_layer(const Piece& piece, std::string_view layer) {
    return layer.empty() || piece.layer_name == layer;
}

std::vector<Entity> search_region(World& world, const b2AABB& region, std::string_view layer,
                                  FunctionRef<bool(const b2Shape&, const b2Transform&)> meets) {
    std::vector<Entity> found;
    const auto test = [&](const Body& body) {
        const bool met = std::ranges::any_of(body.geometry.pieces, [&](const Piece& piece) {
            return is_in_layer(piece, layer) && meets(piece.shape(), body.frame);
        });
        if (met && exists(world, body.entity)) {
            found.push_back(body.entity);
        }
    };

    if (const physics::Bodies* bodies = bodies_to_search(world)) {
        bodies->each_solid_in(region, test);
        bodies->each_trigger_in(region, test);
    }

    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
    return found;
}

std::vector<Entity> search_shape(World& world, const b2Shape& probe, glm::vec2 center, float angle,
                                 std::string_view layer) {
    require_in_range(world, center);
    const b2Transform frame(physics::to_box2d(center), physics::rotation_by(angle));
    b2AABB region;
    probe.ComputeAABB(&region, frame, 0);

    return search_region(world, region, layer, [&](const b2Shape& shape, const b2Transform& at) {
        return b2TestOverlap(&probe, 0, &shape, 0, frame, at);
    });
}

class RayCaster {
public:
    RayCaster(World& world, const Ray2D& ray)
        : world_(world), ray_(ray), length_(checked_length(world, ray.distance, "distance")) {
        require_in_range(world, ray.origin);

        const double x = ray.direction.x;
        const double y = ray.direction.y;
        const double norm = std::sqrt(x * x + y * y);
        if (!std::isfinite(norm)) {
            world.fail("the direction must be finite");
        }

        direction_ = norm > 0 ? glm::vec2(x / norm, y / norm) : glm::vec2(0.0F);
        input_ = {physics::to_box2d(ray.origin),
                  physics::to_box2d(ray.origin + direction_ * length_), 1.0F};
    }

    /// Nearest first. With `nearest_only`, any but the first may be missing.
    std::vector<RayHit2D> cast(bool nearest_only) const {
        std::vector<RayHit2D> hits;
        float nearest = length_;

        const auto visit = [&](const Body& body) {
            if (const std::optional<RayHit2D> hit = hit_on(body)) {
                hits.push_back(*hit);
                nearest = std::min(nearest, hit->distance);
            }
            // A little beyond the nearest, so that a tie is settled by handle and not by the tree.
            return nearest_only ? std::min((nearest * 1.01F + 0.1F) / length_, 1.0F) : 1.0F;
        };

        const physics::Bodies* bodies = bodies_to_search(world_);
        if (bodies != nullptr && (input_.p2 - input_.p1).LengthSquared() > 0) {
            bodies->each_solid_along(input_, visit);
            if (ray_.hits_triggers) {
                bodies->each_trigger_along(input_, visit);
            }
        }

        std::ranges::sort(hits, {},
                          [](const RayHit2D& hit) { return std::pair(hit.distance, hit.entity); });
        hits.erase(std::ranges::unique(hits, {}, &RayHit2D::entity).begin(), hits.end());
        return hits;
    }

private:
    std::optional<RayHit2D> hit_on(const Body& body) const {
        if (!exists(world_, body.entity)) {
            return std::nullopt;
        }

        std::optional<RayHit2D> nearest;
        for (const Piece& piece : body.geometry.pieces) {
            if (!is_in_layer(piece, ray_.layer) || (piece.trigger && !ray_.hits_triggers)) {
                continue;
            }
            if (piece.shape().TestPoint(body.frame, input_.p1)) {
                return std::nullopt;
            }

            b2RayCastOutput output;
            if (piece.shape().RayCast(&output, input_, body.frame, 0)) {
                const float distance = output.fraction * length_;
                if (!nearest || distance < nearest->distance) {
                    nearest = {body.entity, ray_.origin + direction_ * distance,
                               physics::to_glm(output.normal) + 0.0F, distance};
                }
            }
        }
        return nearest;
    }

    World& world_;
    const Ray2D& ray_;
    float length_;
    glm::vec2 direction_;
    b2RayCastInput input_;
};

} // namespace

std::vector<Entity> overlap_point(World& world, glm::vec2 point, std::string_view layer) {
    require_in_range(world, point);
    const b2Vec2 probe = physics::to_box2d(point);

    return search_region(
        world, {probe, probe}, layer,
        [&](const b2Shape& shape, const b2Transform& at) { return shape.TestPoint(at, probe); });
}

std::vector<Entity> overlap_circle(World& world, glm::vec2 center, float radius,
                                   std::string_view layer) {
    b2CircleShape probe;
    probe.m_radius = checked_length(world, radius, "radius");
    return search_shape(world, probe, center, 0.0F, layer);
}

std::vector<Entity> overlap_box(World& world, glm::vec2 center, glm::vec2 size, float angle,
                                std::string_view layer) {
    if (!std::isfinite(angle)) {
        world.fail("the angle must be finite");
    }

    const float width = checked_length(world, size.x, "width");
    const float height = checked_length(world, size.y, "height");
    b2PolygonShape probe;
    probe.SetAsBox(width / 2, height / 2);
    probe.m_radius = 0;
    return search_shape(world, probe, center, angle, layer);
}

std::optional<RayHit2D> raycast(World& world, const Ray2D& ray) {
    const std::vector<RayHit2D> hits = RayCaster(world, ray).cast(true);
    return hits.empty() ? std::nullopt : std::optional(hits.front());
}

std::vector<RayHit2D> raycast_all(World& world, const Ray2D& ray) {
    return RayCaster(world, ray).cast(false);
}

} // namespace troupe
