#pragma once

// Defined in a file that is built with -fno-exceptions -fno-rtti.

#include <troupe/ecs.hpp>

namespace modules {

struct Fuel {
    int litres = 0;
};

using Burner = void (*)(Fuel&);

/// Instantiates `Query<Fuel>::each<Burner>`, as the test program also does.
void burn_without_exceptions(troupe::World& world, Burner burn);

/// Uses the `try_` forms in a world of one entity, and counts those that said no.
int count_refusals_without_exceptions();

void misuse_without_exceptions();

} // namespace modules
