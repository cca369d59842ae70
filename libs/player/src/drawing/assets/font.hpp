#pragma once

#include <glm/ext/vector_int2.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace troupe::drawing {

inline constexpr std::size_t max_font_bytes = std::size_t{64} << 20U;

/// How much of each pixel a letter covers.
struct GlyphBitmap {
    glm::ivec2 corner{0, 0}; ///< Its top left, from the pen on the baseline, with Y down.
    glm::ivec2 size{0, 0};
    std::vector<std::uint8_t> coverage = {};
};

class Font {
public:
    enum class Face : std::uint8_t { regular, bold, fixed_width };

    /// From a TrueType or OpenType file. Throws if it is neither, or is damaged.
    static std::unique_ptr<Font> from_bytes(std::string bytes);

    /// One that is installed on this machine, or else `built_in`.
    static std::unique_ptr<Font> of_system(Face face);

    /// Plain strokes that cover ASCII, and need no file.
    static std::unique_ptr<Font> built_in();

    virtual ~Font() = default;

    /// How far the pen moves after `letter`, in ems, when `next` follows it or is 0.
    virtual float advance(char32_t letter, char32_t next) const = 0;

    /// At that many pixels to the em, and `shift` of a pixel to the right.
    virtual GlyphBitmap draw(char32_t letter, int pixels, float shift) const = 0;
};

} // namespace troupe::drawing
