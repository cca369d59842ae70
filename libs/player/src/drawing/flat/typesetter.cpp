#include "drawing/flat/typesetter.hpp"

#include "drawing/assets/assets.hpp"

#include <troupe/scene/drawing_components.hpp>

#include <algorithm>

namespace troupe::drawing {
namespace {

/// The point of the screen that a text is held by, from the top left, which is also the point of
/// its block that is held.
glm::vec2 held_by(const Text& text) {
    if (text.anchor == TextAnchor::world) {
        return {0.5F, 0.5F};
    }
    const int place = static_cast<int>(text.anchor) - static_cast<int>(TextAnchor::top_left);
    return glm::vec2(place % 3, place / 3) / 2.0F;
}

float alignment_of(const Text& text) {
    switch (text.align) {
    case TextAlign::left:
        return 0;
    case TextAlign::center:
        return 0.5F;
    case TextAlign::right:
        return 1;
    default:
        return held_by(text).x;
    }
}

} // namespace

void Typesetter::start_frame() {
    // A font that was loaded again may have come to the old one's address.
    if (std::exchange(era_, assets_.era()) != assets_.era()) {
        atlas_.clear();
    }
    atlas_.tidy();
}

Affine Typesetter::block_of(const Text& text) {
    layout_.set(text.text, font_of(text), text.wrap_width / text.size);

    glm::vec2 hold = held_by(text);
    if (text.anchor == TextAnchor::world) {
        hold.x = alignment_of(text);
    }
    const glm::vec2 diagonal = glm::vec2(layout_.width, -layout_.height()) * text.size;
    return Affine::rectangle(text.offset - diagonal * hold, diagonal);
}

void Typesetter::draw(const Text& text, const Affine& pixels, Entity owner, Canvas& canvas) {
    const Affine block = block_of(text);
    const Affine ems = pixels * Affine::rectangle(block.origin, {text.size, -text.size});
    const glm::vec2 extent(layout_.width, layout_.height());
    if (layout_.letters.empty() || !canvas.sees(ems * Affine::rectangle({-1, -1}, extent + 2.0F))) {
        return;
    }

    // It adds no light and hides nothing, and is there to be picked and outlined.
    canvas.add(pixels * block, {.color = {0, 0, 0, 255}, .additive = true}, nullptr, owner);

    Ink ink{font_of(text), to_rgba(text.shadow_color), alignment_of(text)};
    if (ink.color[3] != 0) {
        const float drop = std::max(1.0F, std::round(glm::length(ems.y_axis) / 16));
        draw_layout(Affine{.origin = glm::vec2(drop)} * ems, ink, canvas);
    }

    const bool font_is_missing = !text.font.empty() && assets_.font(text.font) == nullptr;
    ink.color = to_rgba(font_is_missing ? glm::vec4(1, 0, 1, text.color.a) : text.color);
    draw_layout(ems, ink, canvas);
}

Affine Typesetter::screen_place(const Text& text, glm::vec2 frame_size) {
    constexpr float screen_height = 20;
    constexpr float margin = 0.5F;

    const float unit = frame_size.y / screen_height;
    const glm::vec2 inside = frame_size - 2 * margin * unit;
    return Affine::rectangle(margin * unit + inside * held_by(text), {unit, -unit});
}

void Typesetter::draw_overlay(std::span<const std::string> lines, Canvas& canvas) {
    if (lines.empty()) {
        return;
    }

    std::string joined = lines.front();
    for (const std::string& line : lines.subspan(1)) {
        joined.append(1, '\n').append(line);
    }
    const Font& font = system_font(Font::Face::fixed_width);
    layout_.set(joined, font, 0);

    const float em = std::max(13.0F, std::round(canvas.size().y / 52));
    const glm::vec2 corner(std::round(em * 0.6F));
    const glm::vec2 panel =
        glm::ceil(glm::vec2(layout_.width, layout_.height()) * em + corner * 2.0F);
    canvas.add(Affine::rectangle(corner, panel),
               {.corner_radius = em / 3 / std::min(panel.x, panel.y), .color = {0, 0, 0, 180}},
               nullptr, {});
    draw_layout(Affine::rectangle(corner * 2.0F, {em, em}), {font, {235, 240, 245, 255}, 0},
                canvas);
}

const Font& Typesetter::font_of(const Text& text) {
    const Font* own = text.font.empty() ? nullptr : assets_.font(text.font);
    return own != nullptr ? *own : system_font(text.bold ? Font::Face::bold : Font::Face::regular);
}

const Font& Typesetter::system_font(Font::Face face) {
    std::unique_ptr<Font>& font = system_fonts_[static_cast<std::size_t>(face)];
    if (!font) {
        font = Font::of_system(face);
    }
    return *font;
}

void Typesetter::draw_layout(const Affine& pixels, const Ink& ink, Canvas& canvas) {
    const float em = std::max(glm::length(pixels.x_axis), glm::length(pixels.y_axis));
    if (!(em >= 1)) {
        return;
    }
    const float drawn_em = std::min(std::round(em), float{GlyphAtlas::max_pixels});

    // Upright letters are laid texel for pixel, which keeps them crisp. Small ones come in several
    // shifts to the right, so that their spacing is even too.
    const bool upright = std::abs(pixels.x_axis.x - drawn_em) <= 0.51F &&
                         std::abs(pixels.y_axis.y - drawn_em) <= 0.51F &&
                         std::abs(pixels.x_axis.y) + std::abs(pixels.y_axis.x) < 0.01F;
    const float steps = drawn_em <= 48 ? GlyphAtlas::shifts : 1;
    const Affine texels =
        upright ? Affine() : Affine{pixels.x_axis / drawn_em, pixels.y_axis / drawn_em};

    for (const TextLayout::Letter& letter : layout_.letters) {
        const float indent = (layout_.width - layout_.line_widths[letter.line]) * ink.align;
        const glm::vec2 at(indent + letter.x,
                           TextLayout::baseline +
                               TextLayout::line_height * static_cast<float>(letter.line));
        if (!canvas.sees(pixels * Affine::rectangle(at - 2.0F, {5, 4}))) {
            continue;
        }

        GlyphAtlas::Key key{&ink.font, letter.code, static_cast<int>(drawn_em), 0};
        glm::vec2 pen = pixels(at);
        if (upright) {
            const float x = std::round(pen.x * steps) / steps;
            pen = {std::floor(x), std::round(pen.y)};
            key.shift = static_cast<int>((x - pen.x) * GlyphAtlas::shifts);
        }

        if (const GlyphAtlas::Glyph glyph = atlas_.find(key); glyph.source.z > 0) {
            Affine place =
                texels * Affine::rectangle(glyph.corner, {glyph.source.z, glyph.source.w});
            place.origin += pen;
            canvas.add(place,
                       {.source = glyph.source,
                        .color = ink.color,
                        .outline = Outline::tile,
                        .filter = TextureFilter::linear},
                       &atlas_.texture(), {});
        }
    }
}

} // namespace troupe::drawing
