// Plain structs are components, and a query visits the entities that have them.

#include <troupe/ecs.hpp>

#include <cstdio>

struct Position {
    float x, y;
};

struct Velocity {
    float x, y;
};

int main() {
    troupe::World world;
    const troupe::Entity ship = world.spawn(Position{0, 0}, Velocity{3, 4});

    world.query<Position, const Velocity>().each([](Position& at, const Velocity& pace) {
        at.x += pace.x;
        at.y += pace.y;
    });
    std::printf("x = %g\n", world.get<Position>(ship).x);
}

// Prints:
// x = 3
