#pragma once

#include "drawing/assets/font.hpp"
#include "drawing/assets/texture.hpp"

#include <unordered_map>

namespace troupe::drawing {

/// The letters in use, each drawn at the very size at which it is shown, in rows on one texture.
class GlyphAtlas {
public:
    /// Larger letters are enlarged from this many pixels to the em.
    static constexpr int max_pixels = 256;

    /// How many places between two pixels a letter can start at.
    static constexpr int shifts = 4;

    struct Key {
        const Font* font;
        char32_t letter;
        int pixels;
        int shift;

        bool operator==(const Key&) const = default;
    };

    struct Glyph {
        glm::vec2 corner{0.0F, 0.0F}; ///< From the pen, with Y down.
        glm::vec4 source{0.0F, 0.0F, 0.0F, 0.0F};
    };

    GlyphAtlas() { clear(); }

    /// Of no size if the letter is blank, or this frame has filled the atlas.
    Glyph find(const Key& key);

    /// Between frames: forgets every letter if they take up much room, as after a long zoom.
    void tidy();
    void clear();

    const Texture& texture() const { return texture_; }

private:
    struct Hash {
        std::size_t operator()(const Key& key) const;
    };

    Glyph pack(const GlyphBitmap& bitmap);

    Texture texture_;
    std::unordered_map<Key, Glyph, Hash> glyphs_;
    glm::ivec2 next_{0, 0};
    int row_bottom_ = 0;
};

} // namespace troupe::drawing
