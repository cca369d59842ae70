#pragma once

#include "drawing/gl/objects.hpp"

#include <glm/ext/vector_float2.hpp>
#include <glm/ext/vector_float4.hpp>

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace troupe::drawing {

/// The most pixels along a side of an image.
inline constexpr int max_image_side = 8192;
inline constexpr std::size_t max_image_bytes = std::size_t{128} << 20U;

/// In all the images of one map or model.
inline constexpr std::size_t max_texels_of_an_asset = std::size_t{1} << 28U;

using Rgba = std::array<std::uint8_t, 4>;

inline Rgba to_rgba(glm::vec4 color) {
    const auto byte = [](float part) {
        // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
        return static_cast<std::uint8_t>((part > 0 ? (part < 1 ? part : 1.0F) : 0.0F) * 255 + 0.5F);
    };
    return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

/// How an image looks when it is enlarged.
enum class TextureFilter : std::uint8_t {
    sharp, ///< Square texels with smooth borders, which suits both pixel art and near life size.
    linear,
    nearest,
};

struct Texture {
    int width = 0;
    int height = 0;

    /// From the top left, with each colour multiplied by its alpha.
    std::vector<Rgba> texels;

    TextureFilter filter = TextureFilter::sharp;
    bool mipmapped = true;

    /// The driver's copy, which is made when it is first drawn, and whether that is out of date.
    mutable GlObject uploaded = {};
    mutable bool changed = true;

    glm::vec2 size() const { return {width, height}; }
};

/// From the bytes of a PNG, JPEG, BMP, TGA or GIF file. Throws if they are none, or are too large.
/// With `opaque`, its alpha is ignored.
Texture decode_texture(std::string_view bytes, bool opaque = false);

/// Magenta and black squares, for what cannot be loaded.
Texture placeholder_texture();

} // namespace troupe::drawing
