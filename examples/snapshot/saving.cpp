// A save from the first release of a game opens in the second, and part of it goes to a viewer.

#include <troupe/ecs.hpp>
#include <troupe/snapshot.hpp>

#include <iostream>

struct Hp {
    int value = 0;
};

struct Health {
    double points = 0;
    int armor = 2;
};

void describe(troupe::Reflect<Hp>& type) {
    type.name("Hp").field("value", &Hp::value);
}

void describe(troupe::Reflect<Health>& type) {
    type.name("Health").field("points", &Health::points).field("armor", &Health::armor);
}

int main() {
    troupe::World first_release;
    const troupe::Entity knight = first_release.spawn(Hp{30});
    troupe::save_file(first_release, "slot.save");

    troupe::World world;
    world.declare<Health>();
    troupe::migrations(world)
        .rename_component(1, "Hp", "Health")
        .rename_field(1, "Health", "value", "points");
    troupe::load_file(world, "slot.save");
    std::cout << world.get<Health>(knight).points << " points\n";
    std::filesystem::remove("slot.save");

    const troupe::Checkpoint before(world);
    world.destroy(knight);
    before.restore(world); // the knight is back, under the same handle
    world.get_mut<Health>(knight).armor += 1;

    troupe::World viewer;
    viewer.declare<Health>();
    troupe::Replica replica(viewer);
    replica.apply(troupe::make_delta({}, before));
    replica.apply(troupe::make_delta(before, troupe::Checkpoint(world)));
    std::cout << viewer.get<Health>(replica.local(knight)).armor << " armor\n";
}

// Prints:
// 30 points
// 3 armor
