// Many entities in one call, and room for them made in advance.

#include <troupe/ecs.hpp>

#include <iostream>

struct Position {
    float x, y;
};

struct Spark {
    float heat = 1;
};

int main() {
    troupe::World world;

    world.reserve<Position, Spark>(10'000);
    world.spawn_batch(1000, Position{0, 0}, Spark{});
    world.spawn_each<Position, Spark>(
        500, [](std::size_t i, Position& at, Spark&) { at.x = static_cast<float>(i); });
    std::cout << world.size() << " sparks\n";

    world.query<troupe::With<Spark>>().destroy_all();
    std::cout << world.size() << " sparks\n";
}

// Prints:
// 1500 sparks
// 0 sparks
