#include <flecs.h>

struct Position {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

int main() {
    flecs::world world;
    const auto entity = world.entity().set(Position{0, 0, 0}).set(Velocity{1, 0, 0});

    world.query<Position, const Velocity>().each(
        [](Position& p, const Velocity& v) { p.x += v.x; });
    return entity.get<Position>().x == 1 ? 0 : 1;
}
