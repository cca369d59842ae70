#include "drawing/gl/quad_painter.hpp"

#include "drawing/flat/canvas.hpp"

#include <epoxy/gl.h>

#include <string>

namespace troupe::drawing {
namespace {

/// The values of Outline and TextureFilter.
constexpr std::string_view quad_constants = R"(
const uint rectangle = 0u, circle = 1u, triangle = 2u, tile = 3u;
const uint sharp = 0u, linear = 1u, nearest = 2u;
)";

constexpr std::string_view quad_vertex_shader = R"(
layout(location = 0) in vec4 axes;
layout(location = 1) in vec2 origin;
layout(location = 2) in vec4 source;
layout(location = 3) in vec2 radius_and_blur;
layout(location = 4) in vec4 color;
layout(location = 5) in uvec4 style; // outline, filter, additive, slot

uniform vec2 frame_size;

out vec2 point; // in pixels from the middle
out vec2 texel;
flat out vec4 shape; // half the size, the corner radius and the blur, in pixels
flat out vec4 limits; // the least and greatest texel to read
flat out vec3 sampling; // the width in texels of a blend between two, and the mipmap level
flat out vec4 tint;
flat out uvec2 outline_and_slot;

void main() {
    float area = abs(axes.x * axes.w - axes.y * axes.z);
    vec2 size = max(area / max(vec2(length(axes.zw), length(axes.xy)), 1e-9), 1e-4);
    float side = min(size.x, size.y);

    // An upright rectangle needs no smoothing, and without it lies seamlessly beside another.
    vec4 slant = abs(axes);
    bool upright = min(slant.y + slant.z, slant.x + slant.w) < 0.01;
    bool plain = style.x == tile ||
        (style.x == rectangle && upright && side >= 2.0 && radius_and_blur == vec2(0.0));

    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    vec2 uv = corner + (plain ? vec2(0.0) : (corner * 2.0 - 1.0) / size);
    vec2 pixel = origin + axes.xy * uv.x + axes.zw * uv.y;
    gl_Position = vec4((pixel / frame_size * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);

    point = (uv - 0.5) * size;
    shape = vec4(size / 2.0, radius_and_blur * side);
    outline_and_slot = uvec2(plain ? tile : style.x, style.w);

    // The map is affine, so one level serves the whole quad. Reads keep far enough inside the
    // source that a neighbour on the sheet does not bleed in.
    vec2 density = abs(source.zw) / size;
    float level = style.y == nearest ? 0.0 : max(log2(max(density.x, density.y)) - 0.3, 0.0);
    vec2 inset = min(vec2(0.5 * exp2(ceil(level))), source.zw / 2.0);
    texel = source.xy + uv * source.zw;
    limits = vec4(source.xy + inset, source.xy + source.zw - inset);
    sampling.xy = style.y == linear ? vec2(1.0)
                                    : style.y == nearest ? vec2(1e-4) : clamp(density, 1e-4, 1.0);
    sampling.z = level;

    // Smoothing spreads what is thinner than a pixel, so that is made fainter to match.
    vec2 thin = plain ? vec2(1.0) : min(size, 1.0);
    vec2 share = 4.0 * thin / ((1.0 + thin) * (1.0 + thin));
    float alpha = color.a * share.x * share.y;
    tint = vec4(color.rgb * alpha, style.z != 0u ? 0.0 : alpha);
}
)";

constexpr std::string_view quad_fragment_shader = R"(
in vec2 point;
in vec2 texel;
flat in vec4 shape;
flat in vec4 limits;
flat in vec3 sampling;
flat in vec4 tint;
flat in uvec2 outline_and_slot;

uniform sampler2D textures[TEXTURES];

out vec4 result;

// In pixels, and negative inside.
float distance_to_edge(uint outline) {
    vec2 half_size = shape.xy;
    if (outline == circle) {
        float scaled = length(point / half_size);
        float slope = length(point / (half_size * half_size));
        return scaled < 1e-3 ? -min(half_size.x, half_size.y) : scaled * (scaled - 1.0) / slope;
    }
    if (outline == triangle) {
        vec2 normal = normalize(vec2(2.0 * half_size.y, -half_size.x));
        return max(point.y - half_size.y, dot(vec2(abs(point.x), point.y + half_size.y), normal));
    }
    vec2 beyond = abs(point) - half_size + shape.z;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
}

vec4 read(sampler2D image, vec2 at) {
    return textureLod(image, at / vec2(textureSize(image, 0)), sampling.z);
}

vec4 picture(uint slot) {
    vec2 seam = floor(texel + 0.5);
    vec2 at = clamp(seam + clamp((texel - seam) / sampling.xy, -0.5, 0.5), limits.xy, limits.zw);

    // GLSL 3.30 takes only constants as the indices of samplers.
    if (slot == 0u) return read(textures[0], at);
#if TEXTURES > 1
    if (slot == 1u) return read(textures[1], at);
    if (slot == 2u) return read(textures[2], at);
    if (slot == 3u) return read(textures[3], at);
    if (slot == 4u) return read(textures[4], at);
    if (slot == 5u) return read(textures[5], at);
    if (slot == 6u) return read(textures[6], at);
    if (slot == 7u) return read(textures[7], at);
#endif
    return vec4(1.0);
}

void main() {
    float cover = 1.0;
    if (outline_and_slot.x != tile) {
        cover = clamp((0.5 - distance_to_edge(outline_and_slot.x)) / (1.0 + shape.w), 0.0, 1.0);
        cover = mix(cover, smoothstep(0.0, 1.0, cover), min(shape.w, 1.0));
    }
    result = tint * picture(outline_and_slot.y) * cover;
}
)";

GlObject quad_program(int textures) {
    GlObject program = GlObject::program(quad_vertex_shader, quad_fragment_shader,
                                         "#define TEXTURES " + std::to_string(textures) +
                                             std::string(quad_constants));

    constexpr std::array<GLint, textures_a_batch> units{0, 1, 2, 3, 4, 5, 6, 7};
    glUseProgram(program.name());
    glUniform1iv(glGetUniformLocation(program.name(), "textures"), textures, units.data());
    return program;
}

void point_at_quads(std::size_t first) {
    constexpr std::size_t paint = offsetof(Quad, paint);
    point_attributes(0,
                     {{4, offsetof(Affine, x_axis)},
                      {2, offsetof(Affine, origin)},
                      {4, paint + offsetof(Paint, source)},
                      {2, paint + offsetof(Paint, corner_radius)},
                      {4, paint + offsetof(Paint, color), Attribute::Format::fractions_of_255},
                      {4, paint + offsetof(Paint, outline), Attribute::Format::bytes}},
                     sizeof(Quad), first, true);
}

} // namespace

QuadPainter::QuadPainter() : plain_program_(quad_program(1)) {}

std::size_t QuadPainter::paint(const Canvas& canvas) {
    const std::span<const Quad> quads = canvas.quads();
    const std::span<const QuadBatch> batches = canvas.batches();
    if (quads.empty()) {
        return 0;
    }

    glDisable(GL_DEPTH_TEST);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBindVertexArray(vertex_array_.name());
    stream_to(instances_, quads.data(), quads.size_bytes());

    for (std::size_t i = 0; i < batches.size(); ++i) {
        const QuadBatch& batch = batches[i];
        const GLuint program = program_for(batch.texture_count).name();
        glUseProgram(program);
        glUniform2f(glGetUniformLocation(program, "frame_size"), canvas.size().x, canvas.size().y);
        for (unsigned unit = 0; unit < batch.texture_count; ++unit) {
            bind_texture(*batch.textures[unit], unit);
        }

        const std::size_t end = i + 1 < batches.size() ? batches[i + 1].first : quads.size();
        point_at_quads(batch.first);
        glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(end - batch.first));
    }
    return batches.size();
}

const GlObject& QuadPainter::program_for(std::size_t textures) {
    if (textures <= 1) {
        return plain_program_;
    }
    if (!program_for_many_) {
        program_for_many_ = quad_program(textures_a_batch);
    }
    return program_for_many_;
}

} // namespace troupe::drawing
