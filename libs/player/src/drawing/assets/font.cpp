#include "drawing/assets/font.hpp"

#include <troupe/ecs/error.hpp>

#include <stb_truetype.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <sstream>
#include <unordered_map>

namespace troupe::drawing {
namespace {

/// Bytes past the end count as zeros, as they do in a table's checksum.
std::uint32_t word_at(std::string_view bytes, std::size_t at) {
    std::uint32_t word = 0;
    for (std::size_t i = at; i < at + 4; ++i) {
        word = word << 8U | (i < bytes.size() ? static_cast<std::uint8_t>(bytes[i]) : 0U);
    }
    return word;
}

/// stb_truetype trusts every offset in a font. So that a file that is cut short or garbled does not
/// lead it astray, each table that it reads must lie in the file and match its checksum.
void check_font_tables(std::string_view bytes, std::size_t start) {
    constexpr std::array<std::string_view, 10> tables_read{"CFF ", "GPOS", "cmap", "glyf", "head",
                                                           "hhea", "hmtx", "kern", "loca", "maxp"};
    constexpr std::size_t header_bytes = 12;
    constexpr std::size_t record_bytes = 16;

    const std::size_t count = word_at(bytes, start + 4) >> 16U;
    if (start + header_bytes + count * record_bytes > bytes.size()) {
        throw Error("the font is cut short");
    }

    for (const std::string_view name : tables_read) {
        for (std::size_t i = 0; i < count; ++i) {
            const std::string_view record = bytes.substr(start + header_bytes + i * record_bytes);
            if (!record.starts_with(name)) {
                continue;
            }

            const std::size_t offset = word_at(record, 8);
            const std::size_t length = word_at(record, 12);
            if (offset + length > bytes.size()) {
                throw Error("the font is cut short");
            }

            const std::string_view table = bytes.substr(offset, length);
            std::uint32_t sum = name == "head" ? 0 - word_at(table, 8) : 0;
            for (std::size_t at = 0; at < length; at += 4) {
                sum += word_at(table, at);
            }
            if (length == 0 || sum != word_at(record, 4)) {
                throw Error("the font is damaged: its " + std::string(name) +
                            " table does not match its checksum");
            }
            break;
        }
    }
}

class OutlineFont final : public Font {
public:
    explicit OutlineFont(std::string bytes) : bytes_(std::move(bytes)) {
        constexpr std::size_t collection_header_bytes = 16;
        const auto* data = reinterpret_cast<const unsigned char*>(bytes_.data());
        const int start =
            bytes_.size() >= collection_header_bytes ? stbtt_GetFontOffsetForIndex(data, 0) : -1;

        if (start >= 0) {
            check_font_tables(bytes_, static_cast<std::size_t>(start));
        }
        if (start < 0 || stbtt_InitFont(&font_, data, start) == 0) {
            throw Error("it is not a TrueType or OpenType font");
        }
        ems_per_unit_ = stbtt_ScaleForMappingEmToPixels(&font_, 1);
    }

    float advance(char32_t letter, char32_t next) const override {
        constexpr std::size_t max_remembered = 1U << 16U;
        if (advances_.size() > max_remembered) {
            advances_.clear();
        }

        const auto [known, is_new] = advances_.try_emplace(std::uint64_t{letter} << 32U | next);
        if (is_new) {
            int units = 0;
            stbtt_GetGlyphHMetrics(&font_, glyph_of(letter), &units, nullptr);
            if (next != 0) {
                units += stbtt_GetGlyphKernAdvance(&font_, glyph_of(letter), glyph_of(next));
            }
            known->second = static_cast<float>(units) * ems_per_unit_;
        }
        return known->second;
    }

    GlyphBitmap draw(char32_t letter, int pixels, float shift) const override {
        const int glyph = glyph_of(letter);
        const float scale = ems_per_unit_ * static_cast<float>(pixels);

        GlyphBitmap bitmap;
        glm::ivec2 end;
        stbtt_GetGlyphBitmapBoxSubpixel(&font_, glyph, scale, scale, shift, 0, &bitmap.corner.x,
                                        &bitmap.corner.y, &end.x, &end.y);
        bitmap.size = end - bitmap.corner;

        constexpr int max_ems = 6;
        if (std::min(bitmap.size.x, bitmap.size.y) <= 0 ||
            std::max(bitmap.size.x, bitmap.size.y) > max_ems * pixels) {
            return {};
        }

        bitmap.coverage.resize(static_cast<std::size_t>(bitmap.size.x) * bitmap.size.y);
        stbtt_MakeGlyphBitmapSubpixel(&font_, bitmap.coverage.data(), bitmap.size.x, bitmap.size.y,
                                      bitmap.size.x, scale, scale, shift, 0, glyph);
        return bitmap;
    }

private:
    int glyph_of(char32_t letter) const {
        return stbtt_FindGlyphIndex(&font_, static_cast<int>(letter));
    }

    std::string bytes_;
    stbtt_fontinfo font_{};
    float ems_per_unit_ = 0;
    mutable std::unordered_map<std::uint64_t, float> advances_;
};

/// stb_easy_font's letters are upright strokes on a grid, with Y down and the baseline at 7.
class StrokeFont final : public Font {
public:
    float advance(char32_t letter, char32_t) const override {
        return static_cast<float>(stb_easy_font_width(spelt(letter).data())) / grid_per_em;
    }

    GlyphBitmap draw(char32_t letter, int pixels, float shift) const override {
        struct Corner {
            float x, y, z;
            std::uint32_t color;
        };
        std::array<std::array<Corner, 4>, 32> strokes{};
        const int count = stb_easy_font_print(0, -7, spelt(letter).data(), nullptr, strokes.data(),
                                              sizeof strokes);

        GlyphBitmap bitmap{{0, -pixels}, {pixels + 2, pixels * 3 / 2 + 1}};
        bitmap.coverage.resize(static_cast<std::size_t>(bitmap.size.x) * bitmap.size.y);

        const float scale = static_cast<float>(pixels) / grid_per_em;
        const auto overlap = [&](float from, float to, float pixel) {
            return std::max(0.0F, std::min(to * scale, pixel + 1) - std::max(from * scale, pixel));
        };

        std::uint8_t* next = bitmap.coverage.data();
        for (int y = 0; y < bitmap.size.y; ++y) {
            for (int x = 0; x < bitmap.size.x; ++x) {
                float covered = 0;
                for (int i = 0; i < count; ++i) {
                    const Corner& from = strokes[i][0];
                    const Corner& to = strokes[i][2];
                    covered += overlap(from.x, to.x, static_cast<float>(x) - shift) *
                               overlap(from.y, to.y, static_cast<float>(y - pixels));
                }
                *next++ = static_cast<std::uint8_t>(std::lround(std::min(covered, 1.0F) * 255));
            }
        }
        return bitmap;
    }

private:
    static constexpr float grid_per_em = 10;

    static std::array<char, 2> spelt(char32_t letter) {
        return {letter >= ' ' && letter <= '~' ? static_cast<char>(letter) : '?', '\0'};
    }
};

} // namespace

std::unique_ptr<Font> Font::from_bytes(std::string bytes) {
    return std::make_unique<OutlineFont>(std::move(bytes));
}

std::unique_ptr<Font> Font::of_system(Face face) {
    // Where distributions put DejaVu and Liberation, with each family's files in the order of Face.
    constexpr std::array folders{"truetype/dejavu",        "dejavu",    "dejavu-sans-fonts",
                                 "dejavu-sans-mono-fonts", "TTF",       "truetype",
                                 "truetype/liberation",    "liberation"};
    constexpr std::array<std::array<const char*, 3>, 2> families{{
        {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf"},
        {"LiberationSans-Regular.ttf", "LiberationSans-Bold.ttf", "LiberationMono-Regular.ttf"},
    }};

    for (const auto& family : families) {
        for (const char* folder : folders) {
            const std::string name = family[static_cast<std::size_t>(face)];
            const std::ifstream file("/usr/share/fonts/" + (folder + ('/' + name)),
                                     std::ios::binary);
            if (!file) {
                continue;
            }

            std::ostringstream bytes;
            bytes << file.rdbuf();
            try {
                return from_bytes(std::move(bytes).str());
            } catch (const Error&) {
                continue;
            }
        }
    }
    return built_in();
}

std::unique_ptr<Font> Font::built_in() {
    return std::make_unique<StrokeFont>();
}

} // namespace troupe::drawing
