#pragma once

#include <glm/common.hpp>
#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <optional>

namespace troupe::drawing {

/// A map of the plane: where it takes the two axes and the origin.
struct Affine {
    glm::vec2 x_axis{1.0F, 0.0F};
    glm::vec2 y_axis{0.0F, 1.0F};
    glm::vec2 origin{0.0F, 0.0F};

    /// Takes the unit square to a rectangle, which a negative size mirrors.
    static Affine rectangle(glm::vec2 corner, glm::vec2 size) {
        return {{size.x, 0.0F}, {0.0F, size.y}, corner};
    }

    glm::vec2 direction(glm::vec2 step) const { return x_axis * step.x + y_axis * step.y; }
    glm::vec2 operator()(glm::vec2 point) const { return direction(point) + origin; }

    /// `inner` first.
    Affine operator*(const Affine& inner) const {
        return {direction(inner.x_axis), direction(inner.y_axis), (*this)(inner.origin)};
    }

    /// Those of the unit square, in order around it.
    std::array<glm::vec2, 4> corners() const {
        return {origin, origin + x_axis, origin + x_axis + y_axis, origin + y_axis};
    }

    /// Empty if it flattens the plane.
    std::optional<Affine> inverse() const {
        const float area = x_axis.x * y_axis.y - x_axis.y * y_axis.x;
        if (!std::isnormal(area)) {
            return std::nullopt;
        }

        Affine back{glm::vec2(y_axis.y, -x_axis.y) / area, glm::vec2(-y_axis.x, x_axis.x) / area};
        back.origin = -back.direction(origin);
        return back;
    }
};

/// The least upright box around some points. It ignores those that are not finite.
template <typename Point>
struct Bounds {
    Point low{std::numeric_limits<float>::max()};
    Point high{std::numeric_limits<float>::lowest()};

    void add(Point point) {
        if (std::isfinite(glm::dot(point, point))) {
            low = glm::min(low, point);
            high = glm::max(high, point);
        }
    }

    bool empty() const { return low.x > high.x; }
    Point center() const { return (low + high) / 2.0F; }
    Point size() const { return high - low; }
};

using Bounds2D = Bounds<glm::vec2>;
using Bounds3D = Bounds<glm::vec3>;

/// Adds the image of the unit square.
inline void add_corners(Bounds2D& bounds, const Affine& square) {
    for (const glm::vec2 corner : square.corners()) {
        bounds.add(corner);
    }
}

/// `direction` at unit length, or `fallback` if it has none to speak of.
inline glm::vec3 unit_or(glm::vec3 direction, glm::vec3 fallback) {
    const float length = glm::length(direction);
    return std::isnormal(length) ? direction / length : fallback;
}

} // namespace troupe::drawing
