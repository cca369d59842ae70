// Choosing entities by what they have and lack, one at a time or a table at a time.

#include <troupe/ecs.hpp>

#include <iostream>

using troupe::Entity, troupe::Optional, troupe::With, troupe::Without;

struct Health {
    int points;
};

struct Armor {
    int rating;
};

struct Hostile {};
struct Asleep {};

int main() {
    troupe::World world;
    world.spawn(Health{10}, Hostile{});
    world.spawn(Health{10}, Hostile{}, Armor{4});
    world.spawn(Health{10}, Hostile{}, Asleep{});
    world.spawn(Health{10});

    auto targets = world.query<Health, Optional<const Armor>, With<Hostile>, Without<Asleep>>();
    targets.each([&](Entity entity, Health& health, const Armor* armor) {
        health.points -= 12 - (armor != nullptr ? armor->rating : 0);
        if (health.points <= 0) {
            world.destroy(entity); // applies when the loop ends
        }
    });

    world.query<const Health>().each_table([](std::span<const Health> column) {
        std::cout << column.size() << " with " << column.front().points << " points\n";
    });
}

// Prints:
// 1 with 2 points
// 1 with 10 points
// 1 with 10 points
