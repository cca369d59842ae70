#pragma once

// What the test program and a shared library with hidden visibility both see.

#include <troupe/ecs.hpp>

namespace modules {

struct Shared {
    int value = 0;
};

struct Resource {
    int value = 0;
};

/// Gives the entity the library's own Shared, and a Private that only it can name.
[[gnu::visibility("default")]] void decorate(troupe::World& world, troupe::Entity entity);

[[gnu::visibility("default")]] int sum_shared(troupe::World& world);

/// Uses a component named "Clash" that is larger than the program's.
[[gnu::visibility("default")]] void use_clashing_type(troupe::World& world);

} // namespace modules
