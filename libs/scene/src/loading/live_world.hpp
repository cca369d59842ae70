// What scene loads and run-time spawns share.
#pragma once

#include "loading/scene_plan.hpp"

namespace troupe::detail {

/// An entity that exists, or whose spawn is waiting for a deferred scope to end.
std::optional<OutsideEntity> find_in_world(const World& world, std::string_view id);

void notify_listeners(World& world, std::span<const Entity> entities);

} // namespace troupe::detail
