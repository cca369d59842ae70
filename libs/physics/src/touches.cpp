// Triggers are tested here and not by Box2D, which would overlook a kinematic body in a static
// trigger, and report the rest a step late.

#include "simulation.hpp"

#include <troupe/scene/identity.hpp>

#include <algorithm>

namespace troupe::physics {
namespace {

bool overlap_at_a_trigger(const Body& one, const Body& other, const Layers& layers) {
    for (const Piece& piece : one.geometry.pieces) {
        for (const Piece& against : other.geometry.pieces) {
            if ((piece.trigger || against.trigger) && layers.meet(piece.layer, against.layer) &&
                b2TestOverlap(&piece.shape(), 0, &against.shape(), 0, one.frame, other.frame)) {
                return true;
            }
        }
    }
    return false;
}

void find_overlaps(const Simulation& simulation, const Body& body, std::vector<Pair>& pairs) {
    const auto test = [&](const Body& other) {
        const auto [first, second] =
            body.entity < other.entity ? std::pair(&body, &other) : std::pair(&other, &body);
        if (are_apart(body, other) && overlap_at_a_trigger(*first, *second, simulation.layers)) {
            pairs.push_back({first->entity, second->entity, true});
        }
    };

    simulation.bodies->each_trigger_in(body.bounds, test);
    if (body.geometry.has_triggers) {
        simulation.bodies->each_solid_in(body.bounds, test);
    }
}

/// Sorted.
std::vector<Pair> pairs_that_touch(const Simulation& simulation, std::span<const Touch> before,
                                   std::span<const Pressure> pressures,
                                   std::span<Body* const> altered) {
    const auto is_as_it_was = [&](Entity entity) {
        const Body* body = simulation.bodies->find(entity);
        return body != nullptr && !body->marks.altered;
    };

    std::vector<Pair> pairs;
    for (const Touch& touch : before) {
        if (touch.trigger && is_as_it_was(touch.first) && is_as_it_was(touch.second)) {
            pairs.push_back(touch);
        }
    }
    for (const Body* body : altered) {
        find_overlaps(simulation, *body, pairs);
    }
    std::ranges::sort(pairs);

    const std::ptrdiff_t overlaps = std::ssize(pairs);
    for (const Pressure& pressure : pressures) {
        pairs.push_back({pressure.first, pressure.second, false});
    }
    std::ranges::inplace_merge(pairs, pairs.begin() + overlaps);
    pairs.erase(std::unique(pairs.begin(), pairs.end()), pairs.end());
    return pairs;
}

std::string authored_id(const World& world, Entity entity) {
    const auto* id = world.try_get<StableId>(entity);
    return id != nullptr ? id->value : std::string();
}

ContactEvent event_for(const Touch& touch, bool began) {
    return {began, touch.trigger, touch.first, touch.second, touch.first_id, touch.second_id};
}

} // namespace

void update_touches(World& world, std::vector<Pressure> pressures, std::span<Body* const> altered) {
    Simulation& simulation = simulation_of(world);
    const std::vector<Pair> pairs =
        pairs_that_touch(simulation, contact_memory(world).touches, pressures, altered);

    auto* memory = world.try_resource<ContactMemory>();
    if (memory == nullptr && pairs.empty()) {
        return;
    }
    if (memory == nullptr) {
        memory = &world.emplace_resource<ContactMemory>();
    }

    std::vector<Touch> touches;
    touches.reserve(pairs.size());
    std::vector<ContactEvent>& events = simulation.events;

    auto old = memory->touches.begin();
    for (const Pair& pair : pairs) {
        for (; old != memory->touches.end() && *old < pair; ++old) {
            events.push_back(event_for(*old, false));
        }

        if (old != memory->touches.end() && *old == pair) {
            touches.push_back(std::move(*old++));
        } else {
            touches.push_back(
                {pair, authored_id(world, pair.first), authored_id(world, pair.second)});
            events.push_back(event_for(touches.back(), true));
        }
    }
    for (; old != memory->touches.end(); ++old) {
        events.push_back(event_for(*old, false));
    }

    std::ranges::stable_partition(events, std::logical_not(), &ContactEvent::began);
    *memory = {std::move(pressures), std::move(touches)};
}

} // namespace troupe::physics
