#pragma once

#include "drawing/flat/canvas.hpp"
#include "drawing/flat/glyph_atlas.hpp"
#include "drawing/flat/text_layout.hpp"

#include <span>
#include <string>

namespace troupe {
struct Text;
}

namespace troupe::drawing {

class Assets;

/// Turns text into quads.
class Typesetter {
public:
    explicit Typesetter(Assets& assets) : assets_(assets) {}

    void start_frame();

    /// Takes the unit square to the block of lines, in its entity's units or the screen's.
    Affine block_of(const Text& text);

    /// `pixels` leads from those units.
    void draw(const Text& text, const Affine& pixels, Entity owner, Canvas& canvas);

    /// From the screen's units to pixels, for a text that is anchored to the screen.
    static Affine screen_place(const Text& text, glm::vec2 frame_size);

    void draw_overlay(std::span<const std::string> lines, Canvas& canvas);

private:
    struct Ink {
        const Font& font;
        Rgba color;
        float align; ///< From 0 for left to 1 for right.
    };

    const Font& font_of(const Text& text);
    const Font& system_font(Font::Face face);

    /// Draws `layout_`. `pixels` leads from its ems, which count from its top left with Y down.
    void draw_layout(const Affine& pixels, const Ink& ink, Canvas& canvas);

    Assets& assets_;
    std::uint64_t era_ = 0;
    std::array<std::unique_ptr<Font>, 3> system_fonts_;
    GlyphAtlas atlas_;
    TextLayout layout_;
};

} // namespace troupe::drawing
