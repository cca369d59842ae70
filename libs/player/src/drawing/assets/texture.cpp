#include "drawing/assets/texture.hpp"

#include <troupe/ecs/error.hpp>

#include <fmt/core.h>
#include <stb_image.h>

#include <algorithm>
#include <memory>

namespace troupe::drawing {

Texture decode_texture(std::string_view bytes, bool opaque) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const auto length = static_cast<int>(bytes.size());

    Texture texture;
    int channels = 0;
    if (stbi_info_from_memory(data, length, &texture.width, &texture.height, &channels) == 0) {
        throw Error("it is not a PNG, JPEG, BMP, TGA or GIF image");
    }

    // A BMP that is stored from the top down gives a negative height here.
    if (std::max(std::abs(texture.width), std::abs(texture.height)) > max_image_side) {
        throw Error(fmt::format("it is {} by {} pixels, and the limit is {} a side", texture.width,
                                texture.height, max_image_side));
    }

    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(data, length, &texture.width, &texture.height, &channels, 4),
        stbi_image_free);
    if (!decoded || texture.width <= 0 || texture.height <= 0) {
        throw Error("the image is damaged");
    }

    texture.texels.resize(static_cast<std::size_t>(texture.width) * texture.height);
    const stbi_uc* next = decoded.get();
    for (Rgba& texel : texture.texels) {
        const std::uint8_t alpha = opaque ? 255 : next[3];
        const auto scaled = [&](int part) {
            return static_cast<std::uint8_t>((next[part] * alpha + 127) / 255);
        };
        texel = {scaled(0), scaled(1), scaled(2), alpha};
        next += 4;
    }
    return texture;
}

Texture placeholder_texture() {
    constexpr int side = 32;
    constexpr int square = 8;

    Texture texture{side, side};
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool bright = (x / square + y / square) % 2 == 0;
            texture.texels.push_back(bright ? Rgba{255, 0, 255, 255} : Rgba{40, 0, 40, 255});
        }
    }
    return texture;
}

} // namespace troupe::drawing
