#pragma once

#include "drawing/assets/texture.hpp"
#include "drawing/geometry.hpp"

#include <glm/ext/vector_int2.hpp>

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

namespace troupe::drawing {

class AssetFiles;

/// In all the layers of a map.
inline constexpr std::size_t max_map_cells = std::size_t{1} << 24U;

/// A cell holds a tile's number, or 0 for none, under these flags.
inline constexpr std::uint32_t flipped_across = 1U << 31U;
inline constexpr std::uint32_t flipped_down = 1U << 30U;
inline constexpr std::uint32_t flipped_diagonally = 1U << 29U;
inline constexpr std::uint32_t tile_number_bits = (1U << 28U) - 1;

/// What a tile looks like. Its bottom left corner stands at that of its cell, plus `offset`.
struct TilePicture {
    const Texture* texture = nullptr; ///< Null if there is no such tile, or no image for it.
    glm::vec2 corner{0.0F, 0.0F};     ///< In the texture.
    glm::vec2 size{0.0F, 0.0F};
    glm::vec2 offset{0.0F, 0.0F};
};

struct Tileset {
    std::uint32_t first_number = 1;

    /// The first tile of a sheet, and the way to the others.
    TilePicture first_picture;
    glm::vec2 stride{0.0F, 0.0F};
    std::uint32_t columns = 0;
    std::uint32_t rows = 0;

    /// Those with an image of their own, counted from 0.
    std::map<std::uint32_t, TilePicture> pictures;
};

struct TileFrame {
    std::uint32_t number;
    double ends_at; ///< In seconds from the start of the first.
};

/// A rectangle of cells, row by row.
struct TileChunk {
    glm::ivec2 first{0, 0};
    glm::ivec2 size{0, 0};
    std::vector<std::uint32_t> cells = {};
};

struct TileLayer {
    glm::vec2 offset{0.0F, 0.0F};
    glm::vec2 parallax{1.0F, 1.0F};
    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F};
    std::vector<TileChunk> chunks = {};
};

/// Lengths are in the map's own pixels, from its top left corner, with Y down.
struct TileMap {
    bool isometric = false;
    glm::ivec2 size{0, 0};
    glm::vec2 cell_size{1.0F, 1.0F};
    glm::vec2 parallax_origin{0.0F, 0.0F};

    /// How far any tile reaches beyond its cell.
    float overhang = 0;

    std::vector<Tileset> tilesets; ///< By their first numbers.
    std::vector<TileLayer> layers; ///< From the bottom up, without the hidden ones.
    std::map<std::uint32_t, std::vector<TileFrame>> animations;
    std::vector<std::unique_ptr<Texture>> textures;

    glm::vec2 extent() const;

    /// Takes the unit square at a column and row to that cell's rectangle or diamond.
    Affine pixels_from_cells() const;

    /// For a number with no flags, `seconds` into the game.
    TilePicture picture(std::uint32_t number, double seconds) const;
};

/// Reads a map that Tiled saved as JSON, or a `.tilemap.json` with `tile_size` and `map_size`.
/// Throws AssetError. A tileset's image that cannot be loaded is only a complaint.
TileMap read_tile_map(AssetFiles& files, const std::filesystem::path& file, TextureFilter filter);

} // namespace troupe::drawing
