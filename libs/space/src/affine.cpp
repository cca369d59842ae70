#include "affine.hpp"

#include <troupe/space/rotation.hpp>

#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat4x4.hpp>
#include <glm/matrix.hpp>

#include <array>
#include <cmath>
#include <utility>

namespace troupe::detail {
namespace {

/// The share of a length, or a volume, below which single precision holds only noise.
constexpr double noise = 1e-6;

/// The unit vector along the part of `wanted` that is at right angles to the unit vector `fixed`.
std::optional<glm::dvec3> upright(glm::dvec3 wanted, glm::dvec3 fixed) {
    const glm::dvec3 rest = wanted - fixed * glm::dot(wanted, fixed);
    const double length = glm::length(rest);

    if (length > noise * glm::length(wanted)) {
        return rest / length;
    }
    return std::nullopt;
}

/// The longest axis has the surest direction, so it leads and the others are squared up to it.
glm::dmat3 nearest_rotation(const glm::dmat3& axes) {
    std::array<int, 3> order{0, 1, 2};
    for (const std::size_t at : {0U, 1U, 0U}) {
        if (glm::length(axes[order[at]]) < glm::length(axes[order[at + 1]])) {
            std::swap(order[at], order[at + 1]);
        }
    }

    const auto [first, second, third] = order;
    const glm::dmat3 identity(1);
    glm::dmat3 rotation(1);
    rotation[first] = upright(axes[first], glm::dvec3(0)).value_or(identity[first]);

    for (const glm::dvec3& wanted : {axes[second], identity[second], identity[first]}) {
        if (const std::optional<glm::dvec3> axis = upright(wanted, rotation[first])) {
            rotation[second] = *axis;
            break;
        }
    }

    rotation[third] = glm::cross(rotation[(third + 1) % 3], rotation[(third + 2) % 3]);
    return rotation;
}

RotationAndScale decompose_with_mirror_on_x(const WorldPose& pose) {
    const glm::dmat3 axes = axes_of(pose);
    return decompose(axes, {glm::determinant(axes) < 0 ? -1 : 1, 1, 1});
}

} // namespace

glm::dmat3 axes_of(const WorldPose& pose) noexcept {
    return {glm::dvec3(pose.x_axis), glm::dvec3(pose.y_axis), glm::dvec3(pose.z_axis)};
}

std::optional<glm::dmat3> inverse_axes(const WorldPose& pose) noexcept {
    const glm::dmat3 axes = axes_of(pose);
    const double if_square = glm::length(axes[0]) * glm::length(axes[1]) * glm::length(axes[2]);

    if (std::abs(glm::determinant(axes)) > noise * if_square) {
        return glm::inverse(axes);
    }
    return std::nullopt;
}

std::optional<glm::vec3> local_position(const WorldPose& parent, glm::vec3 position) noexcept {
    const std::optional<glm::dmat3> inverse = inverse_axes(parent);
    if (!inverse) {
        return std::nullopt;
    }

    const glm::vec3 local(*inverse * (glm::dvec3(position) - glm::dvec3(parent.position)));
    return is_finite(local) ? std::optional(local) : std::nullopt;
}

bool is_finite(glm::vec3 vector) noexcept {
    return std::isfinite(vector.x) && std::isfinite(vector.y) && std::isfinite(vector.z);
}

glm::dmat3 RotationAndScale::axes() const noexcept {
    return {rotation[0] * scale.x, rotation[1] * scale.y, rotation[2] * scale.z};
}

Transform3D RotationAndScale::to_3d(glm::vec3 position) const noexcept {
    return {position, glm::quat(glm::quat_cast(rotation)), glm::vec3(scale)};
}

Transform2D RotationAndScale::to_2d(glm::vec3 position) const noexcept {
    const glm::vec3 heading(rotation[0]);
    return {glm::vec2(position), arc_tangent(heading.y, heading.x), glm::vec2(scale)};
}

RotationAndScale decompose(const glm::dmat3& axes, glm::dvec3 signs) noexcept {
    const glm::dmat3 rotation =
        nearest_rotation({axes[0] * signs.x, axes[1] * signs.y, axes[2] * signs.z});

    return {rotation,
            {glm::dot(axes[0], rotation[0]), glm::dot(axes[1], rotation[1]),
             glm::dot(axes[2], rotation[2])}};
}

} // namespace troupe::detail

namespace troupe {

glm::vec3 WorldPose::apply(glm::vec3 point) const noexcept {
    return x_axis * point.x + y_axis * point.y + z_axis * point.z + position;
}

glm::mat4 WorldPose::matrix() const noexcept {
    return {glm::vec4(x_axis, 0), glm::vec4(y_axis, 0), glm::vec4(z_axis, 0),
            glm::vec4(position, 1)};
}

Transform3D WorldPose::to_3d() const noexcept {
    return detail::decompose_with_mirror_on_x(*this).to_3d(position);
}

Transform2D WorldPose::to_2d() const noexcept {
    return detail::decompose_with_mirror_on_x(*this).to_2d(position);
}

} // namespace troupe
