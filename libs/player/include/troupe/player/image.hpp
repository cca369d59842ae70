#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

/// A picture of a frame.
struct Image {
    /// Red, green, blue and alpha.
    using Pixel = std::array<std::uint8_t, 4>;

    /// The most pixels along a side of one that is drawn.
    static constexpr int max_size = 8192;

    int width = 0;
    int height = 0;

    /// Row by row, from the top left.
    std::vector<Pixel> pixels;

    /// Throws for a place outside the picture.
    [[nodiscard]] Pixel at(int x, int y) const;

    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;
};

} // namespace troupe
