// A project, a world and a small offscreen frame, for tests that look at pixels.
#pragma once

#include "scratch_folder.hpp"

#include <troupe/player/offscreen.hpp>
#include <troupe/player/renderer.hpp>
#include <troupe/scene/drawing_components.hpp>
#include <troupe/space/transform.hpp>

#include <gmock/gmock.h>

namespace studio {

using troupe::Entity;
using Rows = std::vector<std::string>;

/// Pictures are spelt with a letter for each pixel: `R`ed, `G`reen, `B`lue, `Y`ellow, `W`hite and
/// `M`agenta, `.` for black, a space for clear, and `?` for any other colour.
std::string png_of(const Rows& rows);

/// Eight units square around the origin, with ten pixels to the unit and a black background.
class Studio : public testing::Test {
protected:
    static constexpr int side = 80;

    Studio();

    /// Changes to a scene of those entities, which are JSON with commas between.
    void load(const std::string& entities);

    /// The same, with the camera that the class describes.
    void show(const std::string& entities);

    Entity entity(std::string_view id) const;

    /// Draws with `options`, into `image` and `statistics`.
    void draw();

    /// Draws, and spells the middle pixel of each of a grid of cells, which fill that rectangle.
    Rows sample(glm::vec2 top_left, glm::vec2 size, int columns, int rows);

    /// The same for the four units by four in the middle, at one sample to the unit.
    Rows middle() { return sample({-2, 2}, {4, 4}, 4, 4); }

    /// Draws, and spells the pixel at that point.
    char look(float x, float y) { return sample({x, y}, {0, 0}, 1, 1)[0][0]; }

    /// Of the last frame: the left, top, right and bottom of what is not black, and how much is.
    std::array<int, 4> lit_box() const;
    int count(char color) const;
    int brightness(int x, int y) const;

    /// Takes them from the outbox, as `file name:line: message`.
    std::vector<std::string> warnings();

    test_support::ScratchFolder folder;
    troupe::World world;
    troupe::Offscreen screen{side, side};
    std::optional<troupe::Renderer> renderer;

    troupe::DrawOptions options{side, side};
    troupe::Image image;
    troupe::DrawStatistics statistics;

private:
    int scenes_ = 0;
};

} // namespace studio
