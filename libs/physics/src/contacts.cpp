#include "numbers.hpp"
#include "simulation.hpp"

#include <troupe/physics/motion.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/space/rotation.hpp>

#include <glm/geometric.hpp>

#include <numbers>

namespace troupe {
namespace {

/// Calls `visit(entry, other)` for each entry that pairs the entity with one that is still in play.
template <class Entry, class Visit>
void each_mention(const World& world, Entity entity, const std::vector<Entry>& entries,
                  std::optional<physics::Simulation::Mentions>& mentions, Visit visit) {
    if (!mentions) {
        mentions.emplace();
        for (std::uint32_t place = 0; place < entries.size(); ++place) {
            mentions->emplace_back(entries[place].first, place);
            mentions->emplace_back(entries[place].second, place);
        }
        std::ranges::sort(*mentions);
    }

    for (auto mention = std::ranges::lower_bound(*mentions, std::pair(entity, 0U));
         mention != mentions->end() && mention->first == entity; ++mention) {
        const Entry& entry = entries[mention->second];
        const Entity other = entry.first == entity ? entry.second : entry.first;
        if (exists(world, other) && world.enabled(other) && world.enabled(entity)) {
            visit(entry, other);
        }
    }
}

} // namespace

std::span<const ContactEvent> contact_events(const World& world) {
    return physics::simulation_of(world).events;
}

std::vector<Contact> contacts_of(World& world, Entity entity) {
    std::vector<Contact> contacts;
    each_mention(world, entity, physics::contact_memory(world).pressures,
                 physics::simulation_of(world).in_pressures,
                 [&](const physics::Pressure& pressure, Entity other) {
                     // Subtracting, unlike negating, makes no negative zero for a script to print.
                     const glm::vec2 normal =
                         other == pressure.first ? pressure.normal + 0.0F : 0.0F - pressure.normal;
                     contacts.push_back({other, normal, pressure.point, pressure.impulse});
                 });
    return contacts;
}

std::vector<Entity> overlaps_of(World& world, Entity entity) {
    std::vector<Entity> others;
    each_mention(world, entity, physics::contact_memory(world).touches,
                 physics::simulation_of(world).in_touches,
                 [&](const physics::Touch& touch, Entity other) {
                     if (touch.trigger) {
                         others.push_back(other);
                     }
                 });
    return others;
}

bool is_grounded(World& world, Entity entity, float max_slope) {
    const glm::vec2 gravity = gravity_of(world);
    const glm::vec2 up = length(gravity) > 0 ? -normalize(gravity) : glm::vec2(0.0F, 1.0F);

    // The margin lets level ground pass a slope of zero.
    const float slope = physics::bounded(max_slope, 0, std::numbers::pi_v<float>);
    const float least = sine_cosine(slope).cosine - 1e-6F;

    return std::ranges::any_of(contacts_of(world, entity), [&](const Contact& contact) {
        return dot(contact.normal, up) >= least;
    });
}

} // namespace troupe
