#include "numbers.hpp"
#include "simulation.hpp"

#include <troupe/physics/install.hpp>
#include <troupe/space/install.hpp>
#include <troupe/space/transform.hpp>

namespace troupe {
namespace physics {

Simulation::Simulation(World& world, const PhysicsSettings& settings)
    : default_gravity(settings.gravity[0], settings.gravity[1]),
      layers(settings.layers),
      physical(physical_entities(world)),
      remembered(world.query<With<BodyMemory>, IncludeDisabled>()),
      bodies_without_transform(
          world.query<With<Rigidbody2D>, Without<Transform2D, Transform3D, IsoTransform>>()) {}

Bodies& Simulation::current_bodies(World& world) {
    if (!bodies) {
        bodies.emplace(world, layers);
    }
    bodies->refresh();
    return *bodies;
}

void Simulation::forget_last_step() {
    events.clear();
    in_pressures.reset();
    in_touches.reset();
}

void describe(Reflect<Simulation>& type) {
    type.name("troupe.Simulation2D").internal().transient();
}

const Simulation& simulation_of(const World& world) {
    const auto* simulation = world.try_resource<Simulation>();
    if (simulation == nullptr) {
        world.fail("this world has no physics: call install_physics first");
    }
    return *simulation;
}

Simulation& simulation_of(World& world) {
    simulation_of(std::as_const(world));
    return world.resource<Simulation>();
}

const ContactMemory& contact_memory(const World& world) {
    static const ContactMemory none;
    const auto* memory = world.try_resource<ContactMemory>();
    return memory != nullptr ? *memory : none;
}

} // namespace physics

void install_physics(World& world, const PhysicsSettings& settings) {
    if (world.try_resource<physics::Simulation>() != nullptr) {
        world.fail("install_physics was already called for this world");
    }

    install_space(world);
    world.declare<physics::BodyMemory>();
    world.declare<physics::ContactMemory>();
    world.declare<physics::Gravity>();

    auto& simulation = world.emplace_resource<physics::Simulation>(world, settings);
    const auto drop_caches = [&simulation] {
        simulation.bodies.reset();
        simulation.forget_last_step();
    };
    world.on_reset(drop_caches).keep();
    world.on_restore(drop_caches).keep();

    world.add_system({.name = "physics", .phase = Phase::fixed_update, .order = physics_order},
                     physics::step);
}

} // namespace troupe
