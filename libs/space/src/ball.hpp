#pragma once

#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_float3.hpp>

#include <limits>

namespace troupe::detail {

struct Box {
    glm::vec3 low;
    glm::vec3 high;
};

/// Includes its surface.
struct Ball {
    glm::vec3 center;
    float radius;

    /// In double precision, where no square of a float overflows or vanishes.
    [[nodiscard]] bool contains(glm::vec3 point) const noexcept {
        const glm::dvec3 offset = glm::dvec3(point) - glm::dvec3(center);
        return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z <=
               double{radius} * radius;
    }

    /// A little wide, so that rounding leaves out nothing that `contains` would accept.
    [[nodiscard]] Box bounds() const noexcept {
        const float reach = radius * (1 + 4 * std::numeric_limits<float>::epsilon());
        return {center - reach, center + reach};
    }
};

} // namespace troupe::detail
