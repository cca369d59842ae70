#include <entt/entity/registry.hpp>

struct Position {
    float x, y, z;
};

struct Velocity {
    float x, y, z;
};

int main() {
    entt::registry registry;
    const auto entity = registry.create();
    registry.emplace<Position>(entity, Position{0, 0, 0});
    registry.emplace<Velocity>(entity, Velocity{1, 0, 0});

    registry.view<Position, Velocity>().each([](Position& p, const Velocity& v) { p.x += v.x; });
    return registry.get<Position>(entity).x == 1 ? 0 : 1;
}
