#pragma once

#include <troupe/physics.hpp>
#include <troupe/space/pose.hpp>

#include <gmock/gmock.h>

#include <string>
#include <vector>

namespace yard {

using namespace troupe;

/// Box2D leaves this much between resting polygons.
constexpr float skin = 0.02F;

MATCHER_P2(is_at, x, y, "") {
    *result_listener << "which is (" << arg.x << ", " << arg.y << ")";
    return std::abs(arg.x - x) <= 1.5F * skin && std::abs(arg.y - y) <= 1.5F * skin;
}

/// A world with physics and no scene, which writes down its contact events.
struct Yard {
    explicit Yard(const PhysicsSettings& settings = {}) { install_physics(world, settings); }

    /// Its top is at y = 0.
    Entity add_floor() {
        return world.spawn(Transform2D{.position = {0, -0.5F}}, BoxCollider2D{.size = {100, 1}});
    }

    Entity add_crate(glm::vec2 position, Rigidbody2D body = {}) {
        return world.spawn(Transform2D{.position = position}, body, BoxCollider2D());
    }

    void run(int steps) {
        for (int step = 0; step < steps; ++step) {
            world.step(world.clock().fixed_step());
            for (const ContactEvent& event : contact_events(world)) {
                events.push_back(event);
            }
        }
    }

    /// Such as "+collision -trigger", since the last call.
    std::string take_events() {
        std::string text;
        for (const ContactEvent& event : std::exchange(events, {})) {
            text += text.empty() ? "" : " ";
            text += event.began ? "+" : "-";
            text += event.trigger ? "trigger" : "collision";
        }
        return text;
    }

    glm::vec2 position_of(Entity entity) const { return world_position(world, entity); }

    World world;
    std::vector<ContactEvent> events;
};

class InAYard : public testing::Test, protected Yard {};

} // namespace yard
