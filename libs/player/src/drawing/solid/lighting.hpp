#pragma once

#include "drawing/frame.hpp"

#include <vector>

namespace troupe::drawing {

class Seniority;

/// From the sRGB that people pick colours in.
glm::vec4 to_linear_light(glm::vec4 color);

/// The lights of one frame, in linear light.
struct Lighting {
    static constexpr std::size_t max_suns = 4;
    static constexpr std::size_t max_lamps = 16;

    struct Sun {
        glm::vec3 towards; ///< The way to it, at unit length.
        glm::vec3 color;
    };

    struct Lamp {
        glm::vec3 position;
        float range;
        glm::vec3 color;
    };

    /// The first of the scene's, or one from over the left shoulder if it has no light at all.
    std::vector<Sun> suns;

    /// Of those that reach into the view, the nearest.
    std::vector<Lamp> lamps;

    /// Whether `suns[0]` casts them.
    bool shadows = false;

    static Lighting of(const Frame& frame, Seniority& seniority);
};

/// The part of the world that the shadow map covers.
struct ShadowVolume {
    static constexpr int texels_across = 2048;

    /// From the world to the map's clip space. What is nearer to the sun must be clamped into it.
    glm::mat4 matrix;
    float texel_size; ///< In world units.

    /// Over what is `seen`, or if that is too much for the map, over its part nearest to the eye.
    static ShadowVolume fit(const Lens& lens, glm::vec3 towards_sun, const Bounds3D& seen,
                            float nearest);

    /// Whether a ball may throw its shadow into it.
    bool is_shaded_by(glm::vec3 center, float radius) const;
};

} // namespace troupe::drawing
