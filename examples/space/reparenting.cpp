// Reparenting keeps the world pose, or changes nothing and says why.

#include <troupe/space.hpp>

#include <cstdio>

using troupe::Transform3D;

int main() {
    troupe::World world;
    troupe::install_space(world);

    const auto hand = world.spawn(Transform3D{.position = {2, 1, 0}});
    const auto shelf = world.spawn(Transform3D{.scale = {3, 1, 1}});
    const auto cup = world.spawn(Transform3D{{3, 1, 0}, troupe::from_euler({0, 0, 0.5F})});

    troupe::reparent(world, cup, hand);
    std::printf("x = %g from the hand, %g in the world\n", world.get<Transform3D>(cup).position.x,
                troupe::world_position(world, cup).x);

    // A tilted cup under a stretched shelf could keep its shape only by shear.
    if (troupe::try_reparent(world, cup, shelf) == troupe::ReparentResult::needs_shear) {
        troupe::reparent(world, cup, shelf, troupe::Keep::closest_pose);
    }

    std::printf("x = %g from the shelf, %g in the world\n", world.get<Transform3D>(cup).position.x,
                troupe::world_position(world, cup).x);
}

// Prints:
// x = 1 from the hand, 3 in the world
// x = 1 from the shelf, 3 in the world
