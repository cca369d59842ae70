// What touches what, as the last fixed step found it.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

#include <span>
#include <string>
#include <vector>

namespace troupe {

/// Two entities began or ceased to touch. However many colliders they have, a pair has at most one
/// collision and one trigger overlap at a time, and each that begins also ends.
struct ContactEvent {
    /// Otherwise it ended, perhaps because one of the two was destroyed or disabled.
    bool began = false;

    /// Whether one of the colliders is a trigger, so that neither blocks the other.
    bool trigger = false;

    /// The lower handle comes first.
    Entity first;
    Entity second;

    /// Their authored ids, which the world forgets when they die. Empty for one that has none.
    std::string first_id;
    std::string second_id;
};

/// The events of the last fixed step: endings, then beginnings, each in order of handle. The list
/// lasts until the next step or restore, whatever is destroyed meanwhile.
[[nodiscard]] std::span<const ContactEvent> contact_events(const World& world);

/// One place where another entity presses on this one.
struct Contact {
    Entity other;

    /// The way that it pushes this entity, of length 1: (0, 1) for level ground underfoot.
    glm::vec2 normal{0.0F, 0.0F};
    glm::vec2 point{0.0F, 0.0F};

    /// How hard it pushed during the step, along the normal.
    float impulse = 0.0F;
};

/// In order of the other's handle. There may be several with one entity.
[[nodiscard]] std::vector<Contact> contacts_of(World& world, Entity entity);

/// What is inside the entity's triggers, and whose triggers it is inside, in order of handle.
[[nodiscard]] std::vector<Entity> overlaps_of(World& world, Entity entity);

/// Whether something holds it up: a contact whose normal is within `max_slope` radians of the way
/// opposite to gravity, or of +Y if there is no gravity.
[[nodiscard]] bool is_grounded(World& world, Entity entity, float max_slope = 0.8F);

} // namespace troupe
