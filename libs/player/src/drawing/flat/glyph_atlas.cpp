#include "drawing/flat/glyph_atlas.hpp"

#include <algorithm>

namespace troupe::drawing {
namespace {

constexpr int atlas_width = 2048;
constexpr int first_atlas_height = 64;
constexpr int max_atlas_height = 4096;

} // namespace

GlyphAtlas::Glyph GlyphAtlas::find(const Key& key) {
    const auto [known, is_new] = glyphs_.try_emplace(key);
    if (is_new) {
        const float shift = static_cast<float>(key.shift) / shifts;
        known->second = pack(key.font->draw(key.letter, key.pixels, shift));
    }
    return known->second;
}

void GlyphAtlas::tidy() {
    constexpr std::size_t max_glyphs = 1U << 17U;
    if (row_bottom_ > max_atlas_height / 2 || glyphs_.size() > max_glyphs) {
        clear();
    }
}

void GlyphAtlas::clear() {
    glyphs_.clear();
    next_ = {0, 0};
    row_bottom_ = 0;

    texture_.width = atlas_width;
    texture_.height = first_atlas_height;
    texture_.texels.assign(std::size_t{atlas_width} * first_atlas_height, {});
    texture_.filter = TextureFilter::linear;
    texture_.mipmapped = false;
    texture_.changed = true;
}

std::size_t GlyphAtlas::Hash::operator()(const Key& key) const {
    const auto size = static_cast<std::size_t>(key.pixels) * shifts + key.shift;
    return std::hash<const Font*>()(key.font) ^ (std::size_t{key.letter} << 11U | size) * 40503U;
}

GlyphAtlas::Glyph GlyphAtlas::pack(const GlyphBitmap& bitmap) {
    // A clear border lets a letter's edges blend when it is turned or enlarged.
    const glm::ivec2 size = bitmap.size + 2;
    if (next_.x + size.x > atlas_width) {
        next_ = {0, row_bottom_};
    }
    if (bitmap.coverage.empty() || next_.y + size.y > max_atlas_height) {
        return {};
    }

    // Quads give their sources in texels, so those made earlier in the frame survive growth.
    row_bottom_ = std::max(row_bottom_, next_.y + size.y);
    while (texture_.height < row_bottom_) {
        texture_.height *= 2;
    }
    texture_.texels.resize(std::size_t{atlas_width} * texture_.height);
    texture_.changed = true;

    const std::uint8_t* covered = bitmap.coverage.data();
    for (int y = 0; y < bitmap.size.y; ++y) {
        Rgba* row = &texture_.texels[std::size_t{atlas_width} * (next_.y + 1 + y) + next_.x + 1];
        for (int x = 0; x < bitmap.size.x; ++x) {
            row[x].fill(*covered++);
        }
    }

    const Glyph glyph{bitmap.corner - 1, {next_, size}};
    next_.x += size.x;
    return glyph;
}

} // namespace troupe::drawing
