// Where a frame is seen from, and the way between its pixels and the world.
//
// Pixels count from the top left corner of the frame, so the first one's centre is (0.5, 0.5).
#pragma once

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float3.hpp>

#include <optional>

namespace troupe {

/// A view of the XY plane. Its width follows from the frame's.
struct View2D {
    glm::vec2 center{0.0F, 0.0F};
    float half_height = 10.0F;
    float rotation = 0.0F; ///< Of the camera, counter-clockwise.

    [[nodiscard]] glm::vec2 to_world(glm::vec2 pixel, glm::vec2 frame_size) const;
    [[nodiscard]] glm::vec2 to_pixel(glm::vec2 point, glm::vec2 frame_size) const;
};

struct ViewRay {
    glm::vec3 origin;
    glm::vec3 direction; ///< Of unit length.
};

struct View3D {
    glm::vec3 eye{0.0F, 0.0F, 10.0F};
    glm::vec3 target{0.0F, 0.0F, 0.0F};
    glm::vec3 up{0.0F, 1.0F, 0.0F};
    bool perspective = true;
    float fov = 60.0F;         ///< From bottom to top, in degrees.
    float half_height = 10.0F; ///< Without perspective.
    float near_clip = 0.1F;
    float far_clip = 1000.0F;

    /// What lies behind a pixel.
    [[nodiscard]] ViewRay ray(glm::vec2 pixel, glm::vec2 frame_size) const;

    /// Empty for a point that is nearer than `near_clip`, or behind the eye.
    [[nodiscard]] std::optional<glm::vec2> to_pixel(glm::vec3 point, glm::vec2 frame_size) const;
};

} // namespace troupe
