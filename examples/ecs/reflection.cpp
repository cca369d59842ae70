// One description lets files, scripts and tools reach a component.

#include <troupe/ecs.hpp>

#include <iostream>

struct Alive {};

struct Health {
    int points = 10;
    troupe::Entity last_attacker;
};

void describe(troupe::Reflect<Health>& type) {
    type.name("Health")
        .field("points", &Health::points, {.minimum = 0})
        .field("last_attacker", &Health::last_attacker)
        .require<Alive>();
}

int main() {
    troupe::World world;
    const troupe::Entity knight = world.spawn(Health{});
    std::cout << (world.has<Alive>(knight) ? "alive\n" : "not alive\n");

    const troupe::Type& type = *world.find_type("Health");
    troupe::Value change;
    change["points"] = 7;
    troupe::assign(type, world.try_get_mut(knight, type), change);
    std::cout << world.get<Health>(knight).points << " points\n";
}

// Prints:
// alive
// 7 points
