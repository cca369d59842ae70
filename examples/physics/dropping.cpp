// A ball falls on a floor, in a world with no scene and no scripts.

#include <troupe/physics.hpp>

#include <cstdio>

int main() {
    troupe::World world;
    troupe::install_physics(world);

    world.spawn(troupe::Transform2D{}, troupe::BoxCollider2D{.size = {20, 1}});
    const auto ball = world.spawn(troupe::Transform2D{.position = {0, 6}},
                                  troupe::Rigidbody2D{.bounciness = 0.2F},
                                  troupe::CircleCollider2D{.radius = 0.5F});

    const troupe::SystemOptions after_physics{.phase = troupe::Phase::fixed_update,
                                              .order = troupe::physics_order + 1};
    world.add_system(after_physics, [](troupe::World& stepped, float) {
        for (const troupe::ContactEvent& event : troupe::contact_events(stepped)) {
            std::puts(event.began ? "down" : "up");
        }
    });

    while (!troupe::is_sleeping(world, ball)) {
        world.step(1.0 / 60);
    }

    const auto hit = troupe::raycast(world, {.origin = {0, 10}, .direction = {0, -1}});
    std::printf("the top of the ball is at %.1f\n", hit->point.y);
}

// Prints:
// down
// up
// down
// up
// down
// the top of the ball is at 1.5
