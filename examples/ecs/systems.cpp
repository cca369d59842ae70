// Systems in phases, on threads, with the same result as on one.

#include <troupe/ecs.hpp>

#include <iostream>

struct Height {
    float metres;
};

struct Climb {
    float metres_a_second;
};

int main() {
    troupe::ThreadPool threads;
    troupe::World world({.executor = &threads});

    const auto climbers = world.query<Height, const Climb>();
    world.add_system(
        {.name = "climb", .phase = troupe::Phase::fixed_update, .access = climbers.access()},
        [climbers](troupe::World&, float dt) {
            climbers.parallel_each([dt](Height& height, const Climb& climb) {
                height.metres += climb.metres_a_second * dt;
            });
        });

    world.spawn_batch(20'000, Height{0}, Climb{2});
    world.clock().set_fixed_step(1.0 / 64);
    for (int frame = 0; frame < 32; ++frame) {
        world.step(1.0 / 32);
    }

    std::cout << world.get<Height>(climbers.first()).metres << " m after "
              << world.clock().fixed_steps() << " steps\n";
}

// Prints:
// 2 m after 64 steps
