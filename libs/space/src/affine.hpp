#pragma once

// The way back from a pose to a transform. It is rare beside the way forward, and divides by
// scales, so it works in double precision.

#include <troupe/space/pose.hpp>

#include <glm/ext/matrix_double3x3.hpp>
#include <glm/ext/vector_double3.hpp>

#include <optional>

namespace troupe::detail {

glm::dmat3 axes_of(const WorldPose& pose) noexcept;

/// Empty if the pose flattens space, or so nearly that rounding decides its thickness.
std::optional<glm::dmat3> inverse_axes(const WorldPose& pose) noexcept;

/// A world position as seen from `parent`. Empty if there is none, or it is not a finite float.
std::optional<glm::vec3> local_position(const WorldPose& parent, glm::vec3 position) noexcept;

bool is_finite(glm::vec3 vector) noexcept;

/// Axes without their shear.
struct RotationAndScale {
    glm::dmat3 rotation;
    glm::dvec3 scale;

    [[nodiscard]] glm::dmat3 axes() const noexcept;
    [[nodiscard]] Transform3D to_3d(glm::vec3 position) const noexcept;
    [[nodiscard]] Transform2D to_2d(glm::vec3 position) const noexcept;
};

/// A mirror can be put on any axis, so the caller chooses: `signs` holds the sign of each scale.
/// Axes of no length leave the rotation open, and it is completed at right angles.
RotationAndScale decompose(const glm::dmat3& axes, glm::dvec3 signs) noexcept;

} // namespace troupe::detail
