#pragma once

#include <string_view>
#include <vector>

namespace troupe::drawing {

class Font;

/// Letters set in lines, from left to right. Lengths are in ems.
struct TextLayout {
    /// From one line's top to the next one's, and to its own baseline. Capitals are about 0.72
    /// high, and so sit in the middle.
    static constexpr float line_height = 1.2F;
    static constexpr float baseline = 0.96F;

    /// The rest of a longer text is left out.
    static constexpr std::size_t max_letters = 1U << 16U;

    struct Letter {
        char32_t code;
        float x;
        std::size_t line;
    };

    /// Without spaces and control characters.
    std::vector<Letter> letters;
    std::vector<float> line_widths;
    float width = 0;

    float height() const { return static_cast<float>(line_widths.size()) * line_height; }

    /// Replaces its contents. Bytes that are not UTF-8 become U+FFFD. If `wrap_width` is positive,
    /// a longer line breaks between words, or within a word that is too long by itself.
    void set(std::string_view text, const Font& font, float wrap_width);
};

} // namespace troupe::drawing
