// The hierarchy, and links of your own that carry data.

#include <troupe/ecs.hpp>

#include <iostream>

using troupe::Entity, troupe::Name;

struct Owes {
    static constexpr auto storage = troupe::Storage::relationship;

    int coins;
};

int main() {
    troupe::World world;

    const Entity inn = world.spawn(Name{"Inn"});
    const Entity keeper = world.spawn(Name{"Keeper"}, troupe::child_of(inn));
    const Entity bard = world.spawn(Name{"Bard"});
    world.set_parent(bard, inn);

    world.relate(bard, keeper, Owes{12});
    for (const Entity debtor : world.sources<Owes>(keeper)) {
        std::cout << world.name(debtor) << " owes " << world.try_get<Owes>(debtor, keeper)->coins;
    }

    world.set_enabled(inn, false); // hides the whole subtree from queries
    std::cout << ", " << world.query<const Name>().count() << " in view";

    world.destroy(inn); // and its children, and every link to them
    std::cout << ", " << world.size() << " left\n";
}

// Prints:
// Bard owes 12, 0 in view, 0 left
