#include <troupe/ecs.hpp>

#include <cstdlib>

struct Fuel {
    int litres;
};

struct Engine {
    int thirst;
};

int main() {
    troupe::World world;
    const troupe::Entity van = world.spawn(Fuel{40}, Engine{3});

    world.query<Fuel, const Engine>().each(
        [](Fuel& fuel, const Engine& engine) { fuel.litres -= engine.thirst; });

    return world.get<Fuel>(van).litres == 37 ? EXIT_SUCCESS : EXIT_FAILURE;
}
