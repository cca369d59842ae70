// A transform is relative to the parent, and a world pose is current whenever it is read.

#include <troupe/space.hpp>

#include <cstdio>

int main() {
    troupe::World world;
    troupe::install_space(world);

    const auto van = world.spawn(troupe::Transform2D{.position = {4, 0}});
    const auto wheel = world.spawn(troupe::Transform2D{.position = {1, -1}}, troupe::child_of(van));

    world.get_mut<troupe::Transform2D>(van).position.x = 10;
    const glm::vec3 at = troupe::world_position(world, wheel); // (11, -1, 0), with no step between

    std::printf("the wheel is at (%g, %g)\n", at.x, at.y);
}

// Prints:
// the wheel is at (11, -1)
