// A game that serves its own world. With --stay it goes on until it is interrupted.

#include <troupe/ecs.hpp>
#include <troupe/remote/serve.hpp>

#include <chrono>
#include <cstdio>
#include <thread>

struct Fuel {
    float litres = 100;
};

void describe(troupe::Reflect<Fuel>& type) {
    type.name("Fuel").field("litres", &Fuel::litres, {.minimum = 0});
}

int main(int count, char** arguments) {
    troupe::World world;
    const troupe::Entity lorry = world.spawn(troupe::Name{"Lorry"}, Fuel{});

    world.add_system({.name = "Burning"}, [](troupe::World& game, float dt) {
        game.query<Fuel>().each([dt](Fuel& fuel) { fuel.litres -= fuel.litres > dt ? dt : 0; });
    });

    const troupe::WorldServer server = troupe::serve(world);
    std::fprintf(stderr, "Inspect the game at %s\n", server.url().c_str());

    const bool stays = count > 1 && std::string_view(arguments[1]) == "--stay";
    for (int frame = 0; stays || frame < 4; ++frame) {
        world.step(0.25);
        std::this_thread::sleep_for(std::chrono::milliseconds(stays ? 16 : 0));
    }

    std::printf("%g litres\n", world.get<Fuel>(lorry).litres);
}

// Prints:
// 99 litres
