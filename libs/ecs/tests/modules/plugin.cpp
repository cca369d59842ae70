#include "plugin.hpp"

namespace modules {

namespace {

struct Private {
    int value = 0;
};

} // namespace

struct WideClash {
    double values[4];
};

void describe(troupe::Reflect<WideClash>& type) {
    type.name("Clash");
}

void decorate(troupe::World& world, troupe::Entity entity) {
    world.set(entity, Shared{world.resource<Resource>().value}, Private{2});
}

int sum_shared(troupe::World& world) {
    int sum = 0;
    world.query<const Shared>().each([&](const Shared& shared) { sum += shared.value; });
    return sum;
}

void use_clashing_type(troupe::World& world) {
    world.spawn(WideClash{});
}

} // namespace modules
