// The kinds of component, and the calls that attach, read and detach them.

#include <troupe/ecs.hpp>

#include <iostream>
#include <memory>

struct Health {
    int points = 10;
};

// An empty struct is a tag, and takes no memory.
struct Hostile {};

// Any type that can be moved will do.
struct Brain {
    std::unique_ptr<int> cunning;
};

// What comes and goes often can be kept beside the tables.
struct Burning {
    static constexpr auto storage = troupe::Storage::sparse;

    float seconds;
};

int main() {
    troupe::World world;

    const troupe::Entity orc = world.spawn(Health{30}, Hostile{});
    world.set(orc, Burning{2.5F}, Brain{std::make_unique<int>(3)});
    world.get_mut<Health>(orc).points -= 5;
    world.remove<Hostile>(orc);

    if (const Burning* fire = world.try_get<Burning>(orc)) {
        std::cout << world.get<Health>(orc).points << " points, " << fire->seconds << " s\n";
    }

    world.set_name(orc, "Orc");
    try {
        world.get<Hostile>(orc);
    } catch (const troupe::Error& error) {
        std::cout << error.what() << '\n';
    }

    world.destroy(orc);
    std::cout << (world.alive(orc) ? "alive" : "gone") << '\n';
}

// Prints:
// 25 points, 2.5 s
// entity 0v1 "Orc" has no Hostile
// gone
