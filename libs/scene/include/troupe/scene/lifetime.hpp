#pragma once

#include <troupe/ecs.hpp>

namespace troupe {

/// Marks an entity that survives a scene change, with its subtree.
struct Persistent {};

void describe(Reflect<Persistent>& type);

/// Where deadlines fall due among the systems of `Phase::fixed_update`: after a game's own, and
/// before physics.
inline constexpr int deadline_order = 1'000'000;

/// Whether the entity is alive and has not been given to `destroy_now`. This is the test that all
/// services apply.
bool exists(const World& world, Entity entity);

/// Destroys the entity and its subtree. Inside a deferred scope they stop existing for the services
/// at once, and leave their tables when the scope ends. Throws unless the entity `exists`.
void destroy_now(World& world, Entity entity);

/// Destroys the entity and its subtree on the fixed step that completes `seconds` of scaled time,
/// replacing any earlier deadline. Zero destroys it now. Throws if the delay is negative or not
/// finite.
void destroy_after(World& world, Entity entity, double seconds);

} // namespace troupe
