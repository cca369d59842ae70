#pragma once

#include <glm/ext/quaternion_float.hpp>
#include <glm/ext/vector_float3.hpp>

namespace troupe {

// The C library's trigonometry rounds differently from one processor to the next. Everything here
// gives the same bits everywhere, so a simulation that uses it can be replayed on any machine.

struct SineCosine {
    float sine;
    float cosine;
};

/// Each within 2e-7 of the true value for angles up to a million radians, and within [-1, 1] for
/// every finite angle.
SineCosine sine_cosine(float angle) noexcept;

/// The angle of the point (x, y), in [-pi, pi], like `std::atan2`. It is 0 at the origin.
float arc_tangent(float y, float x) noexcept;

/// The rotation about the fixed X axis, then Y, then Z: how files and scripts write one.
glm::quat from_euler(glm::vec3 angles) noexcept;

/// The inverse of `from_euler`, with each angle in [-pi, pi]. Angles of which at most one is past a
/// quarter turn come back as they were, but for rounding. When Y is a quarter turn, X and Z turn
/// about the same axis, and X takes it all.
glm::vec3 to_euler(glm::quat rotation) noexcept;

} // namespace troupe
