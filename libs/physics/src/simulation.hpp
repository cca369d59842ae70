#pragma once

#include "bodies.hpp"
#include "memory.hpp"

#include <troupe/physics/contacts.hpp>
#include <troupe/scene/project.hpp>

#include <optional>
#include <utility>
#include <vector>

namespace troupe::physics {

/// The layer's settings and caches. What must survive a restore is in memory.hpp instead.
struct Simulation {
    static constexpr bool copyable = false;

    Simulation(World& world, const PhysicsSettings& settings);

    /// Makes the cache if there is none, and brings it up to date.
    Bodies& current_bodies(World& world);

    void forget_last_step();

    glm::vec2 default_gravity;
    Layers layers;
    DynamicQuery physical;
    DynamicQuery remembered;
    DynamicQuery bodies_without_transform;

    /// Absent while there is nothing physical, so that such a world has no observers of ours.
    std::optional<Bodies> bodies;

    std::vector<ContactEvent> events;

    /// Where each entity stands in ContactMemory's two lists: sorted, and made on first use.
    using Mentions = std::vector<std::pair<Entity, std::uint32_t>>;
    std::optional<Mentions> in_pressures;
    std::optional<Mentions> in_touches;
};

void describe(Reflect<Simulation>& type);

/// Throws unless `install_physics` has been called.
Simulation& simulation_of(World& world);
const Simulation& simulation_of(const World& world);

/// Empty before the first contact.
const ContactMemory& contact_memory(const World& world);

/// Runs one fixed step.
void step(World& world, float seconds);

/// Works out which pairs touch, from the step's pressures and the triggers around the bodies that
/// have moved. It records both, and raises an event for each difference.
void update_touches(World& world, std::vector<Pressure> pressures, std::span<Body* const> altered);

/// A body and where a step took it.
struct Move {
    const Body* body;
    glm::vec2 shift{0.0F, 0.0F};
    float turn = 0.0F;
};

/// Writes the transforms that put the bodies there, whatever their parents have done.
void apply_moves(World& world, const Bodies& bodies, std::vector<Move> moves);

} // namespace troupe::physics
