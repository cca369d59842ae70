#include "numbers.hpp"
#include "simulation.hpp"

#include <troupe/physics/motion.hpp>

namespace troupe {
namespace {

using physics::bounded;

/// Null unless the body is dynamic.
const Rigidbody2D* pushable(const World& world, Entity entity) {
    const auto& body = world.get<Rigidbody2D>(entity);
    return body.body_type == BodyType::dynamic ? &body : nullptr;
}

float mass_of(const Rigidbody2D& body) {
    return bounded(body.mass, physics::least_mass, physics::largest_quantity);
}

/// Worked out afresh, since a disabled body is not in the cache.
struct Balance {
    Balance(const World& world, Entity entity) {
        const physics::Placement placement = physics::placement_of(world, entity);
        const physics::Geometry geometry = physics::geometry_of(
            world, entity, placement.stretch, physics::simulation_of(world).layers);

        const b2Rot turn = physics::rotation_by(bounded(static_cast<float>(placement.angle)));
        center =
            placement.position + physics::to_glm(b2Mul(turn, physics::to_box2d(geometry.center)));
        inertia = mass_of(world.get<Rigidbody2D>(entity)) * geometry.inertia;
    }

    glm::vec2 center;
    float inertia;
};

void spin(World& world, Entity entity, float change) {
    if (change != 0) {
        float& velocity = world.get_mut<Rigidbody2D>(entity).angular_velocity;
        velocity = bounded(velocity + change);
    }
}

} // namespace

void add_impulse(World& world, Entity entity, glm::vec2 impulse) {
    if (pushable(world, entity) != nullptr && impulse != glm::vec2(0.0F)) {
        auto& body = world.get_mut<Rigidbody2D>(entity);
        body.velocity = bounded(body.velocity + impulse / mass_of(body));
    }
}

void add_impulse_at(World& world, Entity entity, glm::vec2 impulse, glm::vec2 point) {
    if (const Rigidbody2D* body = pushable(world, entity);
        body != nullptr && !body->lock_rotation) {
        const Balance balance(world, entity);
        const glm::vec2 lever = point - balance.center;
        spin(world, entity, (lever.x * impulse.y - lever.y * impulse.x) / balance.inertia);
    }
    add_impulse(world, entity, impulse);
}

void add_angular_impulse(World& world, Entity entity, float impulse) {
    if (const Rigidbody2D* body = pushable(world, entity);
        body != nullptr && !body->lock_rotation) {
        spin(world, entity, impulse / Balance(world, entity).inertia);
    }
}

glm::vec2 gravity_of(const World& world) {
    const auto* chosen = world.try_resource<physics::Gravity>();
    return bounded(chosen != nullptr ? chosen->acceleration
                                     : physics::simulation_of(world).default_gravity);
}

void set_gravity(World& world, glm::vec2 gravity) {
    world.set_resource(physics::Gravity{bounded(gravity)});
}

bool is_sleeping(const World& world, Entity entity) {
    const auto* body = world.try_get<Rigidbody2D>(entity);
    const auto* memory = world.try_get<physics::BodyMemory>(entity);
    return body != nullptr && memory != nullptr && memory->asleep &&
           body->body_type == BodyType::dynamic && body->velocity == glm::vec2(0.0F);
}

} // namespace troupe
