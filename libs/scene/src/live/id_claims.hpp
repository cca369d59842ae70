#pragma once

// Ids that no entity carries yet, or any longer.

#include <troupe/scene/identity.hpp>

namespace troupe::detail {

/// Makes an id known while the spawn that carries it waits for a deferred scope to end: `stable_id`
/// gives it, and `holder_of_id` finds it. Outside such a scope it does nothing.
void announce_id(World& world, Entity entity, std::string_view id);

/// As `find_by_id`, but announced entities count too. This is the test for whether an id is free.
std::optional<Entity> holder_of_id(const World& world, std::string_view id);

/// Tells `is_valid` of an id that no entity carries, such as a placement's. The ids of entities are
/// remembered without it.
void remember_id(World& world, std::string_view id, IdOrigin origin);

/// Forgets the departed ids of `IdOrigin::script`. A scene change calls it once the old scene has
/// been destroyed.
void forget_script_ids(World& world);

} // namespace troupe::detail
