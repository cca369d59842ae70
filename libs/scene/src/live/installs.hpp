#pragma once

// The parts of `install_scene`.

#include <troupe/ecs/fwd.hpp>

namespace troupe::detail {

/// Registers `StableId` and starts indexing ids and names.
void install_identity(World& world);

/// Registers `Persistent` and the system that runs deadlines.
void install_lifetime(World& world);

/// Registers `AuthoredTags`, `Layer`, and the tag and group indexes.
void install_tags(World& world);

} // namespace troupe::detail
