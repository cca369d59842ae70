// Three ways to hear of a change: at once, by polling, and by a query.

#include <troupe/ecs.hpp>

#include <iostream>

using troupe::Changed, troupe::Entity;

struct Health {
    static constexpr auto tracking = troupe::Tracking::entity;

    int points;
};

struct Poisoned {};

int main() {
    troupe::World world;

    const troupe::Subscription mourner = world.on_remove<Health>(
        [](Entity, const Health& last) { std::cout << "left with " << last.points << '\n'; });
    troupe::Monitor patients = world.query<const Health, Poisoned>().monitor();
    auto hurt = world.query<const Health, Changed<Health>>();

    const Entity knight = world.spawn(Health{10});
    const Entity squire = world.spawn(Health{5}, Poisoned{});
    hurt.each([](const Health&) {});

    world.get_mut<Health>(knight).points -= 3;
    hurt.each([](const Health& health) { std::cout << "down to " << health.points << '\n'; });

    world.destroy(squire);
    for (const auto& [entity, entered] : patients.poll()) {
        std::cout << entity.index() << (entered ? " fell ill\n" : " is ill no more\n");
    }
}

// Prints:
// down to 7
// left with 5
// 1 fell ill
// 1 is ill no more
