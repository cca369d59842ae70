// A system that declares that it reads poses finds them propagated, on the world's threads.

#include <troupe/space.hpp>

#include <cstdio>

using troupe::Transform3D;

struct Lamp {
    float height = 0;
};

int main() {
    troupe::ThreadPool threads;
    troupe::World world({.executor = &threads});
    troupe::install_space(world);

    const auto lift = world.spawn(Transform3D{});
    const auto lamp =
        world.spawn(Transform3D{.position = {0, 2, 0}}, Lamp{}, troupe::child_of(lift));

    world.add_system({.name = "raise", .access = troupe::Access().write<Transform3D>()},
                     [=](troupe::World& stepped, float dt) {
                         stepped.get_mut<Transform3D>(lift).position.y += 4 * dt;
                     });

    const auto lamps = world.query<Lamp>();
    world.add_system({.name = "measure", .access = lamps.access().read<troupe::WorldPose>()},
                     [=](troupe::World& stepped, float) {
                         lamps.parallel_each([&](troupe::Entity entity, Lamp& light) {
                             light.height = troupe::world_position(stepped, entity).y;
                         });
                     });

    world.step(1.0 / 16);
    std::printf("the lamp is %g high\n", world.get<Lamp>(lamp).height);
}

// Prints:
// the lamp is 2.25 high
