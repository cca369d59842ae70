#pragma once

#include <troupe/space/reparent.hpp>

namespace troupe::detail {

/// For services that promise to act at once: `reparent`, but even in a deferred scope the link and
/// the transform change now, wherever `set_parent_at_once` allows it.
void reparent_at_once(World& world, Entity entity, Entity parent, Keep keep = Keep::world_pose);

} // namespace troupe::detail
