#include "drawing/flat/text_layout.hpp"

#include "drawing/assets/font.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace troupe::drawing {
namespace {

/// Takes the first letter off a text that is not empty.
char32_t take_letter(std::string_view& text) {
    constexpr char32_t replacement = 0xFFFD;
    constexpr std::array<char32_t, 5> least_of_length{0, 0, 0x80, 0x800, 0x10000};

    const auto lead = static_cast<std::uint8_t>(text.front());
    const auto length = static_cast<unsigned>(std::countl_one(lead));
    text.remove_prefix(1);
    if (length < 2 || length > 4) {
        return length == 0 ? lead : replacement;
    }

    char32_t code = lead & (0x7FU >> length);
    for (unsigned i = 1; i < length; ++i) {
        if (text.empty() || std::countl_one(static_cast<std::uint8_t>(text.front())) != 1) {
            return replacement;
        }
        code = code << 6U | (static_cast<std::uint8_t>(text.front()) & 0x3FU);
        text.remove_prefix(1);
    }

    const bool is_surrogate = code >= 0xD800 && code < 0xE000;
    return code < least_of_length[length] || code > 0x10FFFF || is_surrogate ? replacement : code;
}

} // namespace

void TextLayout::set(std::string_view text, const Font& font, float wrap_width) {
    letters.clear();
    line_widths.assign(1, 0);
    float pen = 0;

    // Where the word in hand starts, and how wide its line would be without it.
    std::size_t word = 0;
    float width_before_word = 0;

    const auto end_word = [&] {
        word = letters.size();
        width_before_word = line_widths.back();
    };

    for (std::size_t count = 0; !text.empty() && count < max_letters; ++count) {
        const char32_t code = take_letter(text);
        std::string_view rest = text;
        const char32_t next = rest.empty() ? 0 : take_letter(rest);

        if (code == '\n' || (code == '\r' && next != '\n')) {
            line_widths.push_back(pen = 0);
            end_word();
        } else if (code == ' ' || code == '\t') {
            constexpr float tab_stop = 2;
            pen = code == ' ' ? pen + font.advance(code, 0)
                              : (std::floor(pen / tab_stop) + 1) * tab_stop;
            end_word();
        } else if (code > ' ' && code != 0x7F && code != 0xFEFF) {
            const float advance = font.advance(code, next > ' ' ? next : 0);

            if (wrap_width > 0 && pen + advance > wrap_width && line_widths.back() > 0) {
                if (width_before_word == 0) {
                    end_word();
                }

                const float start = word < letters.size() ? letters[word].x : pen;
                for (std::size_t i = word; i < letters.size(); ++i) {
                    letters[i].x -= start;
                    ++letters[i].line;
                }
                line_widths.back() = width_before_word;
                line_widths.push_back(pen -= start);
                width_before_word = 0;
            }

            letters.push_back({code, pen, line_widths.size() - 1});
            line_widths.back() = pen += advance;
        }
    }
    width = std::ranges::max(line_widths);
}

} // namespace troupe::drawing
