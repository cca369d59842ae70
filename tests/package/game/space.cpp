#include <troupe/space.hpp>

#include <cstdlib>

int main() {
    troupe::World world;
    troupe::install_space(world);

    const troupe::Entity van = world.spawn(troupe::Transform2D{.position = {4, 0}});
    const troupe::Entity wheel = world.spawn(troupe::Transform2D{.position = {1, -1}});
    troupe::reparent(world, wheel, van, troupe::Keep::local_transform);
    troupe::propagate(world);

    const bool follows = troupe::world_position(world, wheel) == glm::vec3(5, -1, 0);
    return follows ? EXIT_SUCCESS : EXIT_FAILURE;
}
