#include "drawing/flat/sprite_look.hpp"

#include "drawing/assets/assets.hpp"

#include <troupe/scene/drawing.hpp>

#include <algorithm>

namespace troupe::drawing {
namespace {

/// An animator's frames lie in rows within the sprite's own part of the texture.
glm::vec4 source_of(const Sprite& sprite, const SpriteAnimator2D* animator, glm::vec2 whole) {
    const glm::vec2 corner = sprite.source_position;
    const bool has_size = sprite.source_size.x > 0 && sprite.source_size.y > 0;
    const glm::vec2 size = has_size ? sprite.source_size : whole - corner;
    const bool has_frames =
        animator != nullptr && animator->frame_size.x >= 1 && animator->frame_size.y >= 1;
    if (!has_frames) {
        return {corner, size};
    }

    const auto fitting = [&](int axis) {
        const float count = size[axis] / animator->frame_size[axis];
        return count >= 1 ? static_cast<std::int64_t>(std::min(count, 65536.0F)) : 1;
    };
    const std::int64_t frame = sheet_frame(*animator);
    const glm::vec2 cell(frame % fitting(0), frame / fitting(0) % fitting(1));
    return {corner + cell * animator->frame_size, animator->frame_size};
}

} // namespace

SpriteLook SpriteStylist::look_of(const Sprite& sprite, const SpriteAnimator2D* animator) {
    SpriteLook look{
        .corner = sprite.pivot * sprite.size * glm::vec2(-1, 1),
        .diagonal = sprite.size * glm::vec2(1, -1),
        .paint = {.color = to_rgba(sprite.color),
                  .outline = static_cast<Outline>(sprite.shape),
                  .additive = sprite.additive},
        .texture = nullptr,
    };

    const glm::vec2 flipped(sprite.flip_x, sprite.flip_y);
    look.corner += look.diagonal * flipped;
    look.diagonal *= 1.0F - 2.0F * flipped;

    if (sprite.corner_radius > 0 || sprite.blur > 0) {
        const float side = std::min(std::abs(sprite.size.x), std::abs(sprite.size.y));
        look.paint.corner_radius = std::clamp(sprite.corner_radius / side, 0.0F, 0.5F);
        look.paint.blur = std::clamp(sprite.blur / side, 0.0F, 0.5F);
    }

    if (sprite.texture.empty()) {
        return look;
    }
    if (sprite.texture != last_uri_) {
        last_uri_ = sprite.texture;
        last_texture_ = assets_.texture(sprite.texture);
    }

    if (last_texture_ != nullptr) {
        look.texture = last_texture_;
        look.paint.source = source_of(sprite, animator, look.texture->size());
        look.paint.filter = look.texture->filter;
    } else {
        look.texture = &assets_.placeholder();
        look.paint.source = {0, 0, look.texture->size()};
        look.paint.color = {255, 255, 255, look.paint.color[3]};
    }
    return look;
}

} // namespace troupe::drawing
