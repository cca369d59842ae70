#include "without_exceptions.hpp"

#include <cstdio>

namespace modules {

void burn_without_exceptions(troupe::World& world, Burner burn) {
    world.query<Fuel>().each(burn);
}

int count_refusals_without_exceptions() {
    troupe::World world({.max_entities = 1});
    const troupe::Entity only = world.spawn(Fuel{});

    const bool allowed[] = {static_cast<bool>(world.try_spawn(Fuel{})), world.try_set({}, Fuel{}),
                            world.try_set_parent(only, only), world.try_set(only, Fuel{1})};
    int refusals = 0;
    for (const bool one : allowed) {
        refusals += one ? 0 : 1;
    }
    return refusals;
}

void misuse_without_exceptions() {
    troupe::World world;
    world.set_error_handler(
        [](const troupe::Error& error) { std::fprintf(stderr, "handled: %s\n", error.what()); });
    world.get<Fuel>(world.spawn());
}

} // namespace modules
