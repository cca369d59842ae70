// A tree of entities, registered once and spawned many times.

#include <troupe/ecs.hpp>

#include <iostream>

using troupe::Entity, troupe::Name;

struct Fuel {
    int litres;
};

int main() {
    troupe::World world;

    troupe::Prefab tank;
    tank.set(Name{"Tank"}, Fuel{100});
    tank.add(tank.root(), Name{"Turret"});
    world.add_prefab("tank", std::move(tank));

    const Entity scout = world.spawn_prefab("tank", Fuel{40});
    const Entity twin = world.clone_subtree(scout);

    std::cout << world.get<Fuel>(twin).litres << " litres and a "
              << world.name(world.children(twin).first()) << '\n';
}

// Prints:
// 40 litres and a Turret
