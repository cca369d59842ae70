#include <troupe/ecs.hpp>

struct Position {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

int main() {
    troupe::World world;
    const auto entity = world.spawn(Position{0, 0, 0}, Velocity{1, 0, 0});

    world.query<Position, const Velocity>().each(
        [](Position& p, const Velocity& v) { p.x += v.x; });
    return world.get<Position>(entity).x == 1 ? 0 : 1;
}
