#pragma once

#include "drawing/assets/texture.hpp"
#include "drawing/geometry.hpp"

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/function_ref.hpp>

#include <span>
#include <vector>

namespace troupe::drawing {

/// The first three are `SpriteShape`'s.
enum class Outline : std::uint8_t {
    rectangle,
    circle,
    triangle,
    tile, ///< A rectangle with no smoothing, which would show as seams between neighbours.
};

/// How many textures one draw call can use.
inline constexpr std::uint8_t textures_a_batch = 8;

/// How a quad is filled.
struct Paint {
    /// The corner and size of a part of the texture, in texels.
    glm::vec4 source{0.0F, 0.0F, 0.0F, 0.0F};

    /// Both as fractions of the quad's shorter side.
    float corner_radius = 0;
    float blur = 0;

    Rgba color{255, 255, 255, 255};
    Outline outline = Outline::rectangle;
    TextureFilter filter = TextureFilter::sharp;
    bool additive = false;

    /// Which of its batch's textures, or past the last for none. The canvas sets it.
    std::uint8_t slot = textures_a_batch;
};

/// One instance, as the driver gets it.
struct Quad {
    /// From the unit square, whose origin is the picture's top left corner, to pixels.
    Affine place;
    Paint paint;
};

/// Neighbouring quads that are one draw call.
struct QuadBatch {
    std::size_t first = 0;
    std::array<const Texture*, textures_a_batch> textures{};
    std::uint8_t texture_count = 0;
};

/// Everything flat in a frame, from back to front: sprites, tiles, letters and lines are all quads.
class Canvas {
public:
    /// Forgets the last frame, and keeps its memory.
    void start(glm::vec2 size);

    glm::vec2 size() const { return half_size_ * 2.0F; }

    /// Whether any part of the unit square may fall in the frame. Never, if its origin is NaN.
    bool sees(const Affine& place) const {
        const glm::vec2 from_middle = place.origin - half_size_;
        if (std::abs(from_middle.x) < half_size_.x && std::abs(from_middle.y) < half_size_.y) {
            return true;
        }

        const glm::vec2 off = magnitudes(from_middle + (place.x_axis + place.y_axis) * 0.5F);
        const glm::vec2 gap = off - (magnitudes(place.x_axis) + magnitudes(place.y_axis)) * 0.5F;
        return gap.x < half_size_.x && gap.y < half_size_.y;
    }

    /// `texture` may be null. `owner` is what `pick` will find.
    void add(const Affine& place, const Paint& paint, const Texture* texture, Entity owner) {
        if (count_ == owners_.size()) [[unlikely]] {
            grow();
        }
        if (texture != texture_) {
            use(texture);
        }

        Quad& quad = quads_[count_];
        owners_[count_++] = owner;
        quad.place = place;
        quad.paint = paint;
        quad.paint.slot = slot_;
    }

    /// Returns whether it was in the frame, and so was added.
    bool add_if_seen(const Affine& place, const Paint& paint, const Texture* texture = nullptr,
                     Entity owner = {}) {
        const bool seen = sees(place);
        if (seen) {
            add(place, paint, texture, owner);
        }
        return seen;
    }

    /// Between two pixels, which may lie far outside the frame.
    void add_line(glm::vec2 from, glm::vec2 to, float width, Rgba color);

    std::span<const Quad> quads() const { return {quads_.data(), count_}; }
    std::span<const Entity> owners() const { return {owners_.data(), count_}; }

    /// Each runs up to the next one's `first`.
    std::span<const QuadBatch> batches() const { return batches_; }

    /// The owner of the last visible quad whose outline holds the pixel and whose owner `counts`.
    Entity pick(glm::vec2 pixel, FunctionRef<bool(Entity)> counts) const;

private:
    /// `glm::abs` branches, and the signs of turning sprites cannot be predicted.
    static glm::vec2 magnitudes(glm::vec2 pair) { return {std::abs(pair.x), std::abs(pair.y)}; }

    void grow();
    void use(const Texture* texture);

    glm::vec2 half_size_{0.0F, 0.0F};

    /// Both are longer than `count_`, so that adding costs one comparison.
    std::vector<Quad> quads_;
    std::vector<Entity> owners_;
    std::size_t count_ = 0;

    std::vector<QuadBatch> batches_;
    const Texture* texture_ = nullptr;
    std::uint8_t slot_ = textures_a_batch;
};

} // namespace troupe::drawing
