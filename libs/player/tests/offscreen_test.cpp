#include <troupe/ecs/error.hpp>
#include <troupe/player/offscreen.hpp>

#include <epoxy/gl.h>
#include <gtest/gtest.h>
#include <stb_image.h>

#include <cstring>

namespace offscreen_test {

using troupe::Image;
using troupe::Offscreen;

constexpr Image::Pixel red{255, 0, 0, 255};
constexpr Image::Pixel blue{0, 0, 255, 255};

/// Leaves the alpha at zero, as blending may.
void fill(Image::Pixel color) {
    glClearColor(color[0] == 0 ? 0 : 1, color[1] == 0 ? 0 : 1, color[2] == 0 ? 0 : 1, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

TEST(Offscreen, ReadsOpaquePixelsFromTheTopLeftAndEncodesThemExactly) {
    for (const bool smooth_edges : {false, true}) {
        Offscreen offscreen(5, 3, smooth_edges);
        fill(blue);
        glEnable(GL_SCISSOR_TEST);
        glScissor(0, 2, 1, 1);
        fill(red);
        glDisable(GL_SCISSOR_TEST);

        const Image image = offscreen.read();
        EXPECT_EQ(image.at(0, 0), red);
        EXPECT_EQ(image.at(0, 2), blue);
        EXPECT_EQ(image.at(4, 0), blue);
        EXPECT_THROW((void)image.at(5, 0), troupe::Error);

        const std::string file = image.png();
        int width = 0;
        int height = 0;
        stbi_uc* decoded =
            stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(file.data()),
                                  static_cast<int>(file.size()), &width, &height, nullptr, 4);
        ASSERT_EQ(std::pair(width, height), std::pair(5, 3));
        EXPECT_EQ(std::memcmp(decoded, image.pixels.data(), std::size_t{5} * 3 * 4), 0);
        stbi_image_free(decoded);
    }
}

TEST(Offscreen, SeveralTakeTurnsAndOutliveEachOther) {
    Offscreen first(2, 2);
    fill(red);
    {
        Offscreen second(4, 4);
        fill(blue);
        EXPECT_EQ(first.read().at(1, 1), red);
        EXPECT_EQ(second.read().at(3, 3), blue);
    }
    EXPECT_EQ(first.read().at(1, 1), red);
}

TEST(Offscreen, ARefusedSizeChangesNothing) {
    EXPECT_THROW(Offscreen(0, 10), troupe::Error);

    Offscreen offscreen(2, 2);
    offscreen.resize(6, 1);
    fill(red);
    EXPECT_THROW(offscreen.resize(Image::max_size + 1, 1), troupe::Error);
    EXPECT_EQ(offscreen.read().at(5, 0), red);
}

} // namespace offscreen_test
