// A search by radius measures world positions, and includes its edge.

#include <troupe/space.hpp>

#include <cstdio>

int main() {
    troupe::World world;
    troupe::install_space(world);

    world.spawn_each<troupe::Transform2D>(100, [](std::size_t i, troupe::Transform2D& post) {
        post.position.x = static_cast<float>(i);
    });

    for (const troupe::Entity post : troupe::find_in_radius(world, {50, 0, 0}, 1)) {
        std::printf("a post at x = %g\n", troupe::world_position(world, post).x);
    }
}

// Prints:
// a post at x = 49
// a post at x = 50
// a post at x = 51
