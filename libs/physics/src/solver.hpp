#pragma once

#include "bodies.hpp"
#include "memory.hpp"

#include <span>
#include <vector>

namespace troupe::physics {

/// Where a step took a body.
struct Motion {
    /// Of its centre of mass.
    glm::vec2 shift{0.0F, 0.0F};
    float turn = 0.0F;
    glm::vec2 velocity{0.0F, 0.0F};
    float angular_velocity = 0.0F;
};

struct Solution {
    /// One for each of the cast.
    std::vector<Motion> motions;

    /// Sorted.
    std::vector<Pressure> pressures;
};

/// Moves the cast on by one step, and changes nothing: the result depends on the arguments alone.
/// Two bodies must keep their order in the cast from step to step, and `before` is sorted.
Solution solve(std::span<Body* const> cast, std::span<const Pressure> before, const Layers& layers,
               glm::vec2 gravity, float seconds);

} // namespace troupe::physics
