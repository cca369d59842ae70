#pragma once

#include <troupe/ecs/fwd.hpp>

namespace troupe::detail {

/// Moves each Camera2D towards its target.
void follow_targets(World& world, float dt);

} // namespace troupe::detail
