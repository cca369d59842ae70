#pragma once

#include <troupe/ecs.hpp>

#include <glm/ext/vector_float3.hpp>

#include <vector>

namespace troupe {

/// Every live entity whose world position is at most `radius` from `center`, by ascending index.
/// That includes disabled entities, and those with no transform, which are at the origin. Throws
/// if an argument is not finite or the radius is negative.
///
/// It propagates, and keeps a spatial index once the queries repay its upkeep. Parallel code shares
/// that index if its system reads `WorldPose` and has moved nothing, and otherwise tests every
/// entity. Outside the world's own systems, call it only from the thread that owns the world.
std::vector<Entity> find_in_radius(World& world, glm::vec3 center, float radius);

/// Replaces the contents of `found`, reusing its memory.
void find_in_radius(World& world, glm::vec3 center, float radius, std::vector<Entity>& found);

} // namespace troupe
