#include "drawing/projection.hpp"

#include <glm/exponential.hpp>
#include <glm/ext/matrix_clip_space.hpp>
#include <glm/matrix.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>

namespace troupe::drawing {
namespace {

constexpr float least_extent = 1e-4F;

View3D made_sound(View3D view) {
    view.fov = std::clamp(view.fov, 0.1F, 179.0F);
    view.half_height = std::max(least_extent, view.half_height);
    if (view.perspective) {
        view.near_clip = std::max(least_extent, view.near_clip);
    }
    view.far_clip =
        std::max(view.near_clip + 0.01F * (1 + std::abs(view.near_clip)), view.far_clip);
    return view;
}

} // namespace

Affine pixels_from_plane(const View2D& view, glm::vec2 frame_size) {
    const float scale = frame_size.y / (2 * std::max(least_extent, view.half_height));
    const float sine = std::sin(view.rotation) * scale;
    const float cosine = std::cos(view.rotation) * scale;

    Affine map{{cosine, sine}, {sine, -cosine}};
    map.origin = frame_size / 2.0F - map.direction(view.center);
    return map;
}

glm::mat4 Lens::looking(glm::vec3 from, glm::vec3 along, glm::vec3 up) {
    const glm::vec3 forward = unit_or(along, {0, 0, -1});

    // Looking along `up` leaves the roll open. From above, -Z is then at the top, as on a map.
    glm::vec3 right = glm::cross(forward, unit_or(up, {0, 1, 0}));
    for (const glm::vec3 other : {glm::vec3(0, 0, -1), glm::vec3(0, 1, 0)}) {
        if (glm::length(right) < least_extent) {
            right = glm::cross(forward, other);
        }
    }
    right = glm::normalize(right);

    const glm::mat3 turn = glm::transpose(glm::mat3(right, glm::cross(right, forward), -forward));
    glm::mat4 matrix(turn);
    matrix[3] = glm::vec4(turn * -from, 1);
    return matrix;
}

Lens::Lens(const View3D& view, glm::vec2 frame_size)
    : view_(made_sound(view)), frame_size_(frame_size) {
    const glm::mat4 eye = looking(view_.eye, view_.target - view_.eye, view_.up);
    const glm::mat3 axes = glm::transpose(glm::mat3(eye));
    right_ = axes[0];
    up_ = axes[1];
    forward_ = -axes[2];

    const float aspect = frame_size.x / frame_size.y;
    const float angle = glm::radians(view_.fov);
    spread_ = glm::vec2(aspect, 1) * (view_.perspective ? std::tan(angle / 2) : view_.half_height);

    matrix_ = view_.perspective ? glm::perspective(angle, aspect, view_.near_clip, view_.far_clip)
                                : glm::ortho(-spread_.x, spread_.x, -spread_.y, spread_.y,
                                             view_.near_clip, view_.far_clip);
    matrix_ *= eye;
}

float Lens::pixels_per_unit(float depth) const {
    return frame_size_.y / (2 * spread_.y * (view_.perspective ? depth : 1));
}

glm::vec2 Lens::to_pixel(glm::vec3 point) const {
    const glm::vec3 offset = point - view_.eye;
    const glm::vec2 across(glm::dot(offset, right_), -glm::dot(offset, up_));
    return frame_size_ / 2.0F + across * pixels_per_unit(depth(point));
}

ViewRay Lens::ray(glm::vec2 pixel) const {
    const glm::vec2 across = (pixel - frame_size_ / 2.0F) / pixels_per_unit(1);
    const glm::vec3 offset = right_ * across.x - up_ * across.y;
    return view_.perspective ? ViewRay{view_.eye, glm::normalize(forward_ + offset)}
                             : ViewRay{view_.eye + offset, forward_};
}

bool Lens::sees(glm::vec3 center, float radius) const {
    const glm::vec3 offset = center - view_.eye;
    const float distance = depth(center);
    const glm::vec2 reach = view_.perspective
                                ? spread_ * distance + radius * glm::sqrt(1.0F + spread_ * spread_)
                                : spread_ + radius;

    return distance + radius >= view_.near_clip && distance - radius <= view_.far_clip &&
           std::abs(glm::dot(offset, right_)) <= reach.x &&
           std::abs(glm::dot(offset, up_)) <= reach.y;
}

} // namespace troupe::drawing

namespace troupe {

glm::vec2 View2D::to_world(glm::vec2 pixel, glm::vec2 frame_size) const {
    const auto back = drawing::pixels_from_plane(*this, frame_size).inverse();
    return back ? (*back)(pixel) : center;
}

glm::vec2 View2D::to_pixel(glm::vec2 point, glm::vec2 frame_size) const {
    return drawing::pixels_from_plane(*this, frame_size)(point);
}

ViewRay View3D::ray(glm::vec2 pixel, glm::vec2 frame_size) const {
    return drawing::Lens(*this, frame_size).ray(pixel);
}

std::optional<glm::vec2> View3D::to_pixel(glm::vec3 point, glm::vec2 frame_size) const {
    const drawing::Lens lens(*this, frame_size);
    return lens.depth(point) >= lens.view().near_clip ? std::optional(lens.to_pixel(point))
                                                      : std::nullopt;
}

} // namespace troupe
