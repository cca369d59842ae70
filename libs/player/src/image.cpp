#include <troupe/ecs/error.hpp>
#include <troupe/player/image.hpp>

#include <fmt/core.h>
#include <stb_image_write.h>

namespace troupe {

Image::Pixel Image::at(int x, int y) const {
    if (x < 0 || x >= width || y < 0 || y >= height) {
        throw Error(fmt::format("({}, {}) is outside a picture of {} by {}", x, y, width, height));
    }
    return pixels.at(static_cast<std::size_t>(y) * width + x);
}

std::string Image::png() const {
    if (width <= 0 || height <= 0 || pixels.size() != static_cast<std::size_t>(width) * height) {
        throw Error(fmt::format("{} pixels do not make a picture of {} by {}", pixels.size(), width,
                                height));
    }

    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
    };

    std::string file;
    if (stbi_write_png_to_func(append, &file, width, height, sizeof(Pixel), pixels.data(), 0) ==
        0) {
        throw Error("there is not enough memory to encode the picture");
    }
    return file;
}

} // namespace troupe
