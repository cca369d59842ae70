// The three moments at which a change can apply.

#include <troupe/ecs.hpp>

#include <iostream>

struct Score {
    int points;
};

int main() {
    troupe::World world;
    const troupe::Entity player = world.spawn(Score{0});
    const auto show = [&] { std::cout << world.get<Score>(player).points << '\n'; };

    world.set(player, Score{1}); // now
    show();

    {
        const auto scope = world.defer();
        world.set(player, Score{2}); // when the scope ends
        show();
    }
    show();

    world.commands().set(player, Score{3}); // at the start of the next step
    show();
    world.step(1.0 / 60);
    show();
}

// Prints:
// 1
// 1
// 2
// 2
// 3
