#pragma once

#include "drawing/geometry.hpp"

#include <troupe/player/view.hpp>

#include <glm/mat4x4.hpp>

namespace troupe::drawing {

/// From the XY plane to pixels.
Affine pixels_from_plane(const View2D& view, glm::vec2 frame_size);

/// A `View3D` of a frame of some size, made sound: no field of the view can make it degenerate.
class Lens {
public:
    Lens(const View3D& view, glm::vec2 frame_size);

    /// From the world to the space of an eye, which looks down its own -Z.
    static glm::mat4 looking(glm::vec3 from, glm::vec3 along, glm::vec3 up);

    const View3D& view() const { return view_; }
    glm::vec3 forward() const { return forward_; }

    /// From the world to OpenGL's clip space.
    const glm::mat4& matrix() const { return matrix_; }

    /// How far in front of the eye.
    float depth(glm::vec3 point) const { return glm::dot(point - view_.eye, forward_); }

    float pixels_per_unit(float depth) const;

    /// For a point that is in front of the eye.
    glm::vec2 to_pixel(glm::vec3 point) const;
    ViewRay ray(glm::vec2 pixel) const;

    /// Whether any part of a ball may be in view.
    bool sees(glm::vec3 center, float radius) const;

private:
    View3D view_;
    glm::vec2 frame_size_;
    glm::vec3 right_;
    glm::vec3 up_;
    glm::vec3 forward_;

    /// Half the view's width and height: at a depth of 1, if there is perspective.
    glm::vec2 spread_;
    glm::mat4 matrix_;
};

} // namespace troupe::drawing
