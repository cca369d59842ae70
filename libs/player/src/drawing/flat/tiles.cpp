#include "drawing/flat/tiles.hpp"

#include "drawing/assets/assets.hpp"
#include "drawing/assets/tile_map.hpp"

#include <algorithm>

namespace troupe::drawing {
namespace {

/// Beyond this many quads, tiles are smaller than pixels on most screens, and the rest are left
/// out.
constexpr std::size_t max_quads_with_tiles = std::size_t{1} << 22U;

/// What stands in for a map that cannot be loaded, in the entity's own units.
constexpr float missing_map_side = 4;

/// Columns and rows from `first` up to `end`.
struct CellRange {
    glm::ivec2 first{0, 0};
    glm::ivec2 end{0, 0};

    CellRange within(glm::ivec2 corner, glm::ivec2 size) const {
        return {glm::max(first, corner), glm::min(end, corner + size)};
    }
};

/// The cells of which some part is within `margin` pixels of the frame.
CellRange cells_in_frame(const Affine& pixels_from_cells, glm::vec2 frame_size, float margin) {
    const std::optional<Affine> back = pixels_from_cells.inverse();
    Bounds2D cells;
    if (back) {
        add_corners(cells, *back * Affine::rectangle(glm::vec2(-margin), frame_size + 2 * margin));
    }
    if (cells.empty()) {
        return {};
    }

    constexpr float most = 1e9F;
    return {glm::clamp(glm::floor(cells.low), -most, most),
            glm::clamp(glm::ceil(cells.high), -most, most)};
}

float greatest_stretch(const Affine& map) {
    return glm::length(map.x_axis) + glm::length(map.y_axis);
}

/// From a map's pixels to its entity's units. The map's bottom left corner is at the origin.
Affine units_from_map(const TileMap& map, const Tilemap2D& settings) {
    const float scale = settings.pixels_per_unit > 0 ? 1 / settings.pixels_per_unit : 1;
    return Affine::rectangle({0, map.extent().y * scale}, {scale, -scale});
}

/// From a tile's picture to the map's pixels, given its cell's bottom left corner.
Affine tile_place(const TilePicture& picture, std::uint32_t cell, glm::vec2 foot) {
    const bool turned = (cell & flipped_diagonally) != 0;
    const glm::vec2 size = turned ? glm::vec2(picture.size.y, picture.size.x) : picture.size;
    const glm::vec2 flipped((cell & flipped_across) != 0, (cell & flipped_down) != 0);

    Affine place = Affine::rectangle(foot + picture.offset - glm::vec2(0, size.y) + size * flipped,
                                     size * (1.0F - 2.0F * flipped));
    if (turned) {
        std::swap(place.x_axis, place.y_axis);
    }
    return place;
}

Paint tile_paint(const Texture& texture, glm::vec2 corner, glm::vec2 size, Rgba color) {
    return {.source = {corner, size},
            .color = color,
            .outline = Outline::tile,
            .filter = texture.filter};
}

struct TilemapBrush {
    const TileMap& map;
    const Texture& placeholder;
    Entity entity;
    double seconds;
    Canvas& canvas;

    /// `pixels` leads from the map's pixels to the frame's.
    void draw_layer(const TileLayer& layer, const Affine& pixels) const {
        const Affine cells = map.pixels_from_cells();
        const glm::vec2 to_foot(map.isometric ? -map.cell_size.x / 2 : 0, map.cell_size.y);
        const Rgba color = to_rgba(layer.color);
        const CellRange seen =
            cells_in_frame(pixels * cells, canvas.size(), map.overhang * greatest_stretch(pixels));

        for (const TileChunk& chunk : layer.chunks) {
            const CellRange range = seen.within(chunk.first, chunk.size);
            for (int y = range.first.y;
                 y < range.end.y && canvas.quads().size() < max_quads_with_tiles; ++y) {
                const auto row = static_cast<std::size_t>(y - chunk.first.y) * chunk.size.x;

                for (int x = range.first.x; x < range.end.x; ++x) {
                    const std::uint32_t cell = chunk.cells[row + (x - chunk.first.x)];
                    if ((cell & tile_number_bits) != 0) {
                        draw_tile(cell, cells(glm::vec2(x, y)) + to_foot, color, pixels);
                    }
                }
            }
        }
    }

    void draw_tile(std::uint32_t cell, glm::vec2 foot, Rgba color, const Affine& pixels) const {
        TilePicture picture = map.picture(cell & tile_number_bits, seconds);
        glm::vec2 texels = picture.size;
        if (picture.texture == nullptr) {
            picture = {.texture = &placeholder, .size = map.cell_size};
            texels = placeholder.size() / 2.0F;
        }

        canvas.add_if_seen(pixels * tile_place(picture, cell, foot),
                           tile_paint(*picture.texture, picture.corner, texels, color),
                           picture.texture, entity);
    }
};

/// Takes the unit square at a column and row to that diamond.
Affine plane_from_cells(const IsoProjection& tiles) {
    return plane_from_tiles(tiles) * Affine{.origin = {-0.5F, -0.5F}};
}

} // namespace

Affine tilemap_area(const Frame& frame, Assets& assets, Entity entity) {
    const auto& settings = frame.world.get<Tilemap2D>(entity);
    const TileMap* map = settings.asset.empty() ? nullptr : assets.tile_map(settings.asset);
    return frame.on_plane(entity) *
           (map != nullptr
                ? units_from_map(*map, settings) * Affine::rectangle({0, 0}, map->extent())
                : Affine::rectangle({0, 0}, glm::vec2(missing_map_side)));
}

Affine iso_grid_area(const Frame& frame, Entity entity) {
    const auto& grid = frame.world.get<IsoGrid>(entity);
    return plane_from_cells(IsoProjection::of_grid(frame.world, entity)) *
           Affine::rectangle({0, 0}, {grid.width, grid.height});
}

void draw_tilemap(const Frame& frame, Assets& assets, Entity entity, Canvas& canvas) {
    const auto& settings = frame.world.get<Tilemap2D>(entity);
    const Texture& placeholder = assets.placeholder();
    if (settings.asset.empty()) {
        return;
    }

    const TileMap* map = assets.tile_map(settings.asset);
    if (map == nullptr) {
        canvas.add_if_seen(frame.pixels * tilemap_area(frame, assets, entity),
                           {.source = {0, 0, placeholder.size()}}, &placeholder, entity);
        return;
    }

    const Affine pixels = frame.pixels * frame.on_plane(entity) * units_from_map(*map, settings);
    const glm::vec2 looked_at = pixels.inverse().value_or(Affine())(canvas.size() / 2.0F);
    const TilemapBrush brush{*map, placeholder, entity, frame.world.clock().time(), canvas};

    for (const TileLayer& layer : map->layers) {
        const glm::vec2 drift = (looked_at - map->parallax_origin) * (1.0F - layer.parallax);
        brush.draw_layer(layer, pixels * Affine{.origin = layer.offset + drift});
    }
}

void draw_iso_grid(const Frame& frame, Assets& assets, Entity entity, Canvas& canvas) {
    const auto& grid = frame.world.get<IsoGrid>(entity);
    const IsoProjection tiles = IsoProjection::of_grid(frame.world, entity);
    const Affine cells = plane_from_cells(tiles);
    const Texture& placeholder = assets.placeholder();

    const auto draw_cell = [&](int x, int y) {
        const auto own = grid.cell_textures.empty()
                             ? grid.cell_textures.end()
                             : grid.cell_textures.find(std::to_string(x) + ',' + std::to_string(y));
        const std::string& uri =
            own != grid.cell_textures.end() ? own->second : grid.default_texture;
        const Affine diamond = cells * Affine{.origin = {x, y}};

        if (const Texture* texture = uri.empty() ? nullptr : assets.texture(uri)) {
            // As wide as the diamond and hanging from its top, so that a block's sides show below.
            const glm::vec2 size = texture->size() * (2 * tiles.half_cell.x / texture->size().x);
            const glm::vec2 corner = diamond.origin - glm::vec2(tiles.half_cell.x, 0);
            canvas.add_if_seen(frame.pixels * Affine::rectangle(corner, {size.x, -size.y}),
                               tile_paint(*texture, {0, 0}, texture->size(), {255, 255, 255, 255}),
                               texture, entity);
        } else if (uri.empty()) {
            const Rgba shade = (x ^ y) % 2 == 0 ? Rgba{70, 84, 92, 255} : Rgba{60, 73, 81, 255};
            canvas.add_if_seen(frame.pixels * diamond, {.color = shade, .outline = Outline::tile},
                               nullptr, entity);
        } else {
            // Dimmed, so that the placeholders of what stands on it can be told from it.
            const std::uint8_t dim = own != grid.cell_textures.end() ? 130 : 80;
            canvas.add_if_seen(
                frame.pixels * diamond,
                tile_paint(placeholder, {0, 0}, placeholder.size() / 2.0F, {dim, dim, dim, 255}),
                &placeholder, entity);
        }
    };

    constexpr float tallest_block = 4;
    constexpr int most_across = 2048;
    const float margin =
        tallest_block * std::abs(tiles.half_cell.x) * greatest_stretch(frame.pixels);
    const CellRange range = cells_in_frame(frame.pixels * cells, canvas.size(), margin)
                                .within({0, 0}, {grid.width, grid.height});

    for (int y = range.first.y; y < range.end.y && y - range.first.y < most_across; ++y) {
        for (int x = range.first.x; x < range.end.x && x - range.first.x < most_across; ++x) {
            draw_cell(x, y);
        }
    }
}

} // namespace troupe::drawing
