#include "drawing/assets/asset_files.hpp"
#include "drawing/assets/tile_data.hpp"
#include "drawing/assets/tile_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <set>

namespace troupe::drawing {
namespace {

class TileMapReader {
public:
    using Path = std::filesystem::path;

    TileMapReader(AssetFiles& files, TextureFilter filter) : files_(files), filter_(filter) {}

    TileMap read(const Path& file) && {
        const auto document = read_object(file);
        if (document->root()["map_size"]) {
            read_plain_map(document->root());
        } else {
            read_tiled_map(document->root(), file);
        }

        std::ranges::sort(map_.tilesets, {}, &Tileset::first_number);
        return std::move(map_);
    }

private:
    static constexpr std::int64_t max_coordinate = 1 << 24;

    [[noreturn]] static void refuse(JsonValue where, const std::string& message,
                                    std::string hint = {}) {
        throw AssetError(where.position().locate(), message, std::move(hint));
    }

    static std::int64_t whole(JsonValue value, std::int64_t least, std::int64_t most,
                              std::string_view what) {
        const std::optional<std::int64_t> number = value.integer();
        if (!number || *number < least || *number > most) {
            refuse(value,
                   fmt::format("{} must be a whole number from {} to {}", what, least, most));
        }
        return *number;
    }

    static JsonValue member(JsonValue object, std::string_view key, JsonKind kind) {
        if (object[key].kind() != kind) {
            refuse(object[key] ? object[key] : object,
                   fmt::format("\"{}\" must be {}", key, to_string(kind)));
        }
        return object[key];
    }

    static int whole_member(JsonValue object, std::string_view key, std::int64_t least,
                            std::int64_t most = max_coordinate) {
        return static_cast<int>(whole(member(object, key, JsonKind::number), least, most, key));
    }

    static glm::ivec2 whole_members(JsonValue object, std::string_view x, std::string_view y,
                                    std::int64_t least) {
        return {whole_member(object, x, least), whole_member(object, y, least)};
    }

    static float number_or(JsonValue value, float otherwise) {
        if (value && !value.is_null() && !value.is_number()) {
            refuse(value, fmt::format("expected a number, not {}", to_string(value.kind())));
        }

        constexpr auto most = static_cast<double>(max_coordinate);
        return value.is_number() ? static_cast<float>(std::clamp(value.number(), -most, most))
                                 : otherwise;
    }

    static glm::vec2 numbers_or(JsonValue object, std::string_view x, std::string_view y,
                                glm::vec2 otherwise) {
        return {number_or(object[x], otherwise.x), number_or(object[y], otherwise.y)};
    }

    /// `#RRGGBB` or `#AARRGGBB`, and otherwise white.
    static glm::vec4 tint(std::string_view text) {
        std::uint32_t bits = 0;
        if ((text.size() != 7 && text.size() != 9) ||
            std::from_chars(text.data() + 1, text.data() + text.size(), bits, 16).ec !=
                std::errc()) {
            return glm::vec4(1);
        }

        const std::uint32_t alpha = text.size() == 9 ? bits >> 24U : 255U;
        return glm::vec4(bits >> 16U & 255U, bits >> 8U & 255U, bits & 255U, alpha) / 255.0F;
    }

    std::shared_ptr<const JsonDocument> read_object(const Path& file) {
        if (file.extension() == ".tmx" || file.extension() == ".tsx") {
            throw AssetError::in(file, "it is in Tiled's XML format",
                                 "save maps as JSON (.tmj), and tilesets too (.tsj) or embed them");
        }

        auto document = files_.read_json(file);
        if (!document->root().is_object()) {
            refuse(document->root(), "it must be an object");
        }
        return document;
    }

    /// Null, with a complaint, if `find` throws or the image cannot be loaded.
    const Texture* load_image(auto find) {
        try {
            const Path file = find();
            if (const auto known = images_.find(file); known != images_.end()) {
                return known->second;
            }
            const Texture*& loaded = images_[file];
            if (texels_ >= max_texels_of_an_asset) {
                throw AssetError::in(file, "the map's images already have 268,435,456 pixels");
            }

            auto texture = std::make_unique<Texture>(files_.read_texture(file));
            texture->filter = filter_;
            texels_ += texture->texels.size();
            return loaded = map_.textures.emplace_back(std::move(texture)).get();
        } catch (const AssetError& error) {
            files_.complain(error);
            return nullptr;
        }
    }

    void note_reach(const TilePicture& picture) {
        const glm::vec2 reach = picture.size + glm::abs(picture.offset);
        map_.overhang = std::max({map_.overhang, reach.x, reach.y});
    }

    void cut_sheet(Tileset& tileset, const TilePicture& first, float spacing) {
        note_reach(first);
        tileset.first_picture = first;
        tileset.stride = first.size + std::max(spacing, 0.0F);

        if (first.texture != nullptr) {
            const glm::vec2 room = first.texture->size() - first.corner - first.size;
            const glm::vec2 count = glm::max(glm::floor(room / tileset.stride) + 1.0F, 0.0F);
            tileset.columns = static_cast<std::uint32_t>(count.x);
            tileset.rows = static_cast<std::uint32_t>(count.y);
        }
    }

    /// Each frame has a tile under `tile_key`, counted from `first`, and a `duration` in `unit`s.
    void read_animation(std::uint32_t number, JsonValue list, std::string_view tile_key,
                        std::uint32_t first, double unit) {
        std::vector<TileFrame> frames;
        double end = 0;
        for (const JsonValue frame : list.elements()) {
            end += std::max(number_or(frame["duration"], 0), 0.0F) * unit;
            frames.push_back({first + whole_member(frame, tile_key, 0, tile_number_bits), end});
        }
        if (end > 0) {
            map_.animations[number] = std::move(frames);
        }
    }

    TileChunk read_cells(JsonValue data, std::string_view compression, TileChunk chunk) {
        const std::size_t count = static_cast<std::size_t>(chunk.size.x) * chunk.size.y;
        cells_ += count;
        if (cells_ > max_map_cells) {
            refuse(data, fmt::format("the map has more than {} cells", max_map_cells));
        }

        if (data.is_string()) {
            try {
                chunk.cells = decode_cells(data.string(), compression, count);
            } catch (const Error& error) {
                refuse(data, error.what());
            }
        } else if (data.size() != count) {
            refuse(data, fmt::format("the layer has {} cells, and should have {} by {}",
                                     data.size(), chunk.size.x, chunk.size.y));
        }

        for (const JsonValue cell : data.elements()) {
            chunk.cells.push_back(static_cast<std::uint32_t>(whole(cell, 0, UINT32_MAX, "a cell")));
        }
        return chunk;
    }

    void read_tiled_map(JsonValue root, const Path& file) {
        const JsonValue orientation = root["orientation"];
        map_.isometric = orientation.string() == "isometric";
        if (orientation && !map_.isometric && orientation.string() != "orthogonal") {
            refuse(orientation, "the orientation must be orthogonal or isometric");
        }

        map_.size = whole_members(root, "width", "height", 0);
        map_.cell_size = whole_members(root, "tilewidth", "tileheight", 1);
        map_.parallax_origin = numbers_or(root, "parallaxoriginx", "parallaxoriginy", {0, 0});

        for (const JsonValue entry : member(root, "tilesets", JsonKind::array).elements()) {
            const int first = whole_member(entry, "firstgid", 1, tile_number_bits);
            if (const JsonValue source = entry["source"]) {
                const Path other = files_.find_beside(file, source.string());
                if (!tileset_files_.insert(other).second) {
                    refuse(source, "the map lists this tileset twice");
                }
                read_tiled_tileset(read_object(other)->root(), other, first);
            } else {
                read_tiled_tileset(entry, file, first);
            }
        }
        read_tiled_layers(member(root, "layers", JsonKind::array), {});
    }

    void read_tiled_tileset(JsonValue json, const Path& file, std::uint32_t first) {
        Tileset tileset{first};
        const glm::vec2 offset = numbers_or(json["tileoffset"], "x", "y", {0, 0});
        const auto image = [&](JsonValue path) {
            return load_image([&] { return files_.find_beside(file, path.string()); });
        };

        if (json["image"]) {
            const glm::vec2 margin(std::max(number_or(json["margin"], 0), 0.0F));
            const glm::vec2 size = whole_members(json, "tilewidth", "tileheight", 1);
            cut_sheet(tileset, {image(json["image"]), margin, size, offset},
                      number_or(json["spacing"], 0));
        }

        for (const JsonValue tile : json["tiles"].elements()) {
            const auto place =
                static_cast<std::uint32_t>(whole_member(tile, "id", 0, tile_number_bits));
            read_animation(first + place, tile["animation"], "tileid", first, 0.001);

            if (const Texture* texture = tile["image"] ? image(tile["image"]) : nullptr) {
                const glm::vec2 size = numbers_or(tile, "width", "height", texture->size());
                note_reach(tileset.pictures[place] = {texture, numbers_or(tile, "x", "y", {0, 0}),
                                                      size, offset});
            }
        }
        map_.tilesets.push_back(std::move(tileset));
    }

    /// Recurses once for each level of groups, which the depth of a JSON file bounds.
    void read_tiled_layers(JsonValue list, const TileLayer& group) {
        for (const JsonValue json : list.elements()) {
            if (json["visible"].is_boolean() && !json["visible"].boolean()) {
                continue;
            }

            TileLayer layer{group.offset + numbers_or(json, "offsetx", "offsety", {0, 0}),
                            group.parallax * numbers_or(json, "parallaxx", "parallaxy", {1, 1}),
                            group.color * tint(json["tintcolor"].string())};
            layer.color.a *= number_or(json["opacity"], 1);
            read_tiled_layers(json["layers"], layer);

            const std::string_view compression = json["compression"].string();
            const auto read_chunk = [&](JsonValue part, glm::ivec2 first) {
                const JsonKind kind = part["data"].is_string() ? JsonKind::string : JsonKind::array;
                layer.chunks.push_back(
                    read_cells(member(part, "data", kind), compression,
                               {first, whole_members(part, "width", "height", 0)}));
            };

            if (json["data"]) {
                read_chunk(json, {0, 0});
            }
            for (const JsonValue chunk : json["chunks"].elements()) {
                read_chunk(chunk, whole_members(chunk, "x", "y", -max_coordinate));
            }

            std::ranges::sort(layer.chunks, {}, [](const TileChunk& chunk) {
                return std::pair(chunk.first.y, chunk.first.x);
            });
            if (!layer.chunks.empty()) {
                map_.layers.push_back(std::move(layer));
            }
        }
    }

    static glm::ivec2 whole_pair(JsonValue object, std::string_view key) {
        const JsonValue pair = member(object, key, JsonKind::array);
        if (pair.size() != 2) {
            refuse(pair, fmt::format("\"{}\" must be two numbers", key));
        }

        glm::ivec2 numbers(0);
        for (int i = 0; const JsonValue number : pair.elements()) {
            numbers[i++] = static_cast<int>(whole(number, 1, max_coordinate, key));
        }
        return numbers;
    }

    static glm::vec2 number_or_pair(JsonValue value, float otherwise) {
        if (!value.is_array() || value.size() != 2) {
            return glm::vec2(number_or(value, otherwise));
        }

        glm::vec2 numbers(otherwise);
        for (int i = 0; const JsonValue number : value.elements()) {
            numbers[i++] = number_or(number, otherwise);
        }
        return numbers;
    }

    void read_plain_map(JsonValue root) {
        map_.size = whole_pair(root, "map_size");
        map_.cell_size = whole_pair(root, "tile_size");

        const auto read_tileset = [&](JsonValue json) {
            Tileset& tileset = map_.tilesets.emplace_back();
            if (json["first_tile"]) {
                tileset.first_number = whole_member(json, "first_tile", 1, tile_number_bits);
            }

            const std::string uri(member(json, "texture", JsonKind::string).string());
            const glm::vec2 size = numbers_or(json, "tile_width", "tile_height", map_.cell_size);
            const Texture* texture = load_image([&] { return files_.find(uri); });
            cut_sheet(tileset, {texture, {0, 0}, glm::max(size, 1.0F)}, 0);
        };
        if (root["texture"]) {
            read_tileset(root);
        }
        for (const JsonValue json : root["tilesets"].elements()) {
            read_tileset(json);
        }

        for (const JsonMember animation : root["animations"].members()) {
            std::uint32_t number = 0;
            const std::string_view name = animation.name;
            std::from_chars(name.data(), name.data() + name.size(), number);
            read_animation(number, animation.value, "tile", 0, 1);
        }

        for (const JsonValue json : member(root, "layers", JsonKind::array).elements()) {
            TileLayer& layer = map_.layers.emplace_back();
            layer.color.a = number_or(json["opacity"], 1);
            layer.parallax = number_or_pair(json["parallax"], 1);
            layer.chunks.push_back(
                read_cells(member(json, "tiles", JsonKind::array), {}, {{0, 0}, map_.size}));
        }
    }

    AssetFiles& files_;
    TextureFilter filter_;
    TileMap map_;
    std::map<Path, const Texture*> images_;
    std::set<Path> tileset_files_;
    std::size_t cells_ = 0;
    std::size_t texels_ = 0;
};

} // namespace

TileMap read_tile_map(AssetFiles& files, const std::filesystem::path& file, TextureFilter filter) {
    return TileMapReader(files, filter).read(file);
}

} // namespace troupe::drawing
