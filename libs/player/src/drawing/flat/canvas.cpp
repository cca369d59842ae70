#include "drawing/flat/canvas.hpp"

#include <algorithm>

namespace troupe::drawing {
namespace {

bool outline_holds(Outline outline, glm::vec2 point) {
    const glm::vec2 off = glm::abs(point - 0.5F);
    if (outline == Outline::circle) {
        return glm::length(off) <= 0.5F;
    }
    return off.y <= 0.5F && off.x <= (outline == Outline::triangle ? point.y / 2 : 0.5F);
}

} // namespace

void Canvas::start(glm::vec2 size) {
    half_size_ = size / 2.0F;
    count_ = 0;
    batches_.assign(1, {});
    use(nullptr);
}

void Canvas::add_line(glm::vec2 from, glm::vec2 to, float width, Rgba color) {
    // Cut it down to the frame first: a float cannot hold a pixel's detail along a huge quad.
    const glm::vec2 along = to - from;
    float start = 0;
    float end = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (along[axis] != 0) {
            const float low = (-width - from[axis]) / along[axis];
            const float high = (size()[axis] + width - from[axis]) / along[axis];
            start = std::max(start, std::min(low, high));
            end = std::min(end, std::max(low, high));
        }
    }

    const float length = glm::length(along);
    if (start < end && length > 0) {
        const glm::vec2 unit = along * (width / length);
        const glm::vec2 across(-unit.y, unit.x);
        add_if_seen(
            {along * (end - start) + unit, across, from + along * start - (unit + across) / 2.0F},
            {.color = color});
    }
}

Entity Canvas::pick(glm::vec2 pixel, FunctionRef<bool(Entity)> counts) const {
    for (std::size_t i = count_; i-- > 0;) {
        const Quad& quad = quads_[i];
        const std::optional<Affine> back = quad.place.inverse();
        if (back && quad.paint.color[3] != 0 && outline_holds(quad.paint.outline, (*back)(pixel)) &&
            counts(owners_[i])) {
            return owners_[i];
        }
    }
    return {};
}

void Canvas::grow() {
    constexpr std::size_t least = 256;
    quads_.resize(std::max(least, count_ * 2));
    owners_.resize(quads_.size());
}

void Canvas::use(const Texture* texture) {
    texture_ = texture;
    slot_ = textures_a_batch;
    if (texture == nullptr) {
        return;
    }

    const auto& held = batches_.back().textures;
    slot_ = static_cast<std::uint8_t>(std::ranges::find(held, texture) - held.begin());
    if (slot_ == textures_a_batch) {
        if (batches_.back().texture_count == textures_a_batch) {
            batches_.push_back({count_});
        }
        slot_ = batches_.back().texture_count++;
        batches_.back().textures[slot_] = texture;
    }
}

} // namespace troupe::drawing
