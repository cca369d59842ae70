#pragma once

#include <troupe/ecs/type.hpp>
#include <troupe/space/vectors.hpp>

#include <cstdint>
#include <string_view>

namespace troupe {

// Each transform places its entity relative to the parent: scale, then rotation, then position.
// They are ordinary components, tracked per entity. Angles are radians, and +Y is up.

struct Transform2D {
    static constexpr Tracking tracking = Tracking::entity;

    glm::vec2 position{0.0F, 0.0F};
    float rotation = 0.0F; ///< Counter-clockwise.
    glm::vec2 scale{1.0F, 1.0F};

    friend bool operator==(const Transform2D&, const Transform2D&) = default;
};

struct Transform3D {
    static constexpr Tracking tracking = Tracking::entity;

    glm::vec3 position{0.0F, 0.0F, 0.0F};
    glm::quat rotation{1.0F, 0.0F, 0.0F, 0.0F}; ///< Of unit length. See `from_euler`.
    glm::vec3 scale{1.0F, 1.0F, 1.0F};

    friend bool operator==(const Transform3D&, const Transform3D&) = default;
};

/// A place on an isometric grid. Tile and height add along the chain of parents, and the world
/// position is (tile x, tile y, height).
struct IsoTransform {
    static constexpr Tracking tracking = Tracking::entity;

    glm::vec2 tile{0.0F, 0.0F};
    float height = 0.0F;
    glm::vec2 footprint{1.0F, 1.0F}; ///< The tiles it covers. Children do not inherit it.

    friend bool operator==(const IsoTransform&, const IsoTransform&) = default;
};

void describe(Reflect<Transform2D>& type);
void describe(Reflect<Transform3D>& type);
void describe(Reflect<IsoTransform>& type);

/// Which kind of transform places an entity. With more than one, the last in this list counts.
enum class TransformDomain : std::uint8_t { none, isometric, two_d, three_d };

/// The name of the domain's component, such as "Transform2D", or "no transform".
std::string_view to_string(TransformDomain domain) noexcept;

} // namespace troupe
