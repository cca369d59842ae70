#pragma once

#include "drawing/flat/canvas.hpp"

namespace troupe {
struct Sprite;
struct SpriteAnimator2D;
} // namespace troupe

namespace troupe::drawing {

class Assets;

/// All of a sprite's quad that does not depend on where the sprite is.
struct SpriteLook {
    /// The picture's top left corner in the entity's own units, and the way to the opposite one.
    glm::vec2 corner;
    glm::vec2 diagonal;

    Paint paint;
    const Texture* texture;

    /// The same as `pose * Affine::rectangle(corner, diagonal)`, less the products with zero.
    Affine under(const Affine& pose) const {
        return {pose.x_axis * diagonal.x, pose.y_axis * diagonal.y, pose(corner)};
    }
};

/// Makes looks. Neighbours mostly share a texture, so it remembers the last and saves the look-up.
/// It must not outlive the frame.
class SpriteStylist {
public:
    explicit SpriteStylist(Assets& assets) : assets_(assets) {}

    /// `animator` may be null.
    SpriteLook look_of(const Sprite& sprite, const SpriteAnimator2D* animator);

private:
    Assets& assets_;
    std::string_view last_uri_;
    const Texture* last_texture_ = nullptr;
};

} // namespace troupe::drawing
