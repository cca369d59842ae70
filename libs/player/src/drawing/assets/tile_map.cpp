#include "drawing/assets/tile_map.hpp"

#include <algorithm>

namespace troupe::drawing {

glm::vec2 TileMap::extent() const {
    return isometric ? cell_size * (static_cast<float>(size.x + size.y) / 2)
                     : cell_size * glm::vec2(size);
}

Affine TileMap::pixels_from_cells() const {
    if (!isometric) {
        return Affine::rectangle({0, 0}, cell_size);
    }

    const glm::vec2 half = cell_size / 2.0F;
    return {half, {-half.x, half.y}, {half.x * static_cast<float>(size.y), 0.0F}};
}

TilePicture TileMap::picture(std::uint32_t number, double seconds) const {
    if (const auto animated = animations.find(number); animated != animations.end()) {
        const std::vector<TileFrame>& frames = animated->second;
        const double time = std::fmod(seconds, frames.back().ends_at);
        const auto shown = std::ranges::upper_bound(frames, time, {}, &TileFrame::ends_at);
        number = (shown != frames.end() ? *shown : frames.back()).number;
    }

    const auto after = std::ranges::upper_bound(tilesets, number, {}, &Tileset::first_number);
    if (after == tilesets.begin()) {
        return {};
    }

    const Tileset& tileset = *(after - 1);
    const std::uint32_t place = number - tileset.first_number;
    if (place < tileset.columns * tileset.rows) {
        TilePicture cut = tileset.first_picture;
        cut.corner += tileset.stride * glm::vec2(place % tileset.columns, place / tileset.columns);
        return cut;
    }

    const auto own = tileset.pictures.find(place);
    return own != tileset.pictures.end() ? own->second : TilePicture();
}

} // namespace troupe::drawing
