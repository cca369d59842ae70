#pragma once

#include <string_view>

namespace troupe::drawing {

inline constexpr std::string_view mesh_vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in vec4 color;
layout(location = 4) in mat4x3 pose;
layout(location = 8) in vec4 tint;
layout(location = 9) in vec2 metallic_and_roughness;

uniform mat4 clip_from_world;

out vec3 place;
out vec3 facing;
out vec2 spot;
out vec4 paint;
flat out vec2 finish;

void main() {
    place = pose * vec4(position, 1.0);
    gl_Position = clip_from_world * vec4(place, 1.0);

    // Cofactors turn normals as the inverse would, and exist for a model that is squashed flat.
    mat3 turn = mat3(cross(pose[1], pose[2]), cross(pose[2], pose[0]), cross(pose[0], pose[1]));
    facing = turn * normal * (dot(pose[0], turn[0]) < 0.0 ? -1.0 : 1.0);
    facing /= max(length(facing), 1e-30);

    spot = uv;
    paint = color * tint;
    finish = clamp(metallic_and_roughness, vec2(0.0, 0.08), vec2(1.0));
}
)";

inline constexpr std::string_view shadow_fragment_shader = R"(
in vec2 spot;

uniform sampler2D picture;
uniform bool has_picture;
uniform float cutoff;

void main() {
    if (has_picture && texture(picture, spot).a < cutoff) {
        discard;
    }
}
)";

/// Light is linear, and in units where an intensity of 1 shows a facing surface in its own colour.
inline constexpr std::string_view mesh_fragment_shader = R"(
in vec3 place;
in vec3 facing;
in vec2 spot;
in vec4 paint;
flat in vec2 finish;

uniform sampler2D picture;
uniform bool has_picture;
uniform float cutoff;
uniform bool blended;
uniform bool lit;
uniform vec3 emission;

uniform vec4 eye; // with w = 0, the way to an eye that has no perspective
uniform int sun_count;
uniform vec3 sun_directions[4];
uniform vec3 sun_colors[4];
uniform int lamp_count;
uniform vec4 lamp_places[16]; // and ranges
uniform vec3 lamp_colors[16];

uniform sampler2DShadow shadow_map;
uniform mat4 shadow_from_world;
uniform float shadow_texel; // 0 if there are no shadows

out vec4 result;

const vec3 sky = vec3(0.26, 0.29, 0.35);
const vec3 ground = vec3(0.10, 0.09, 0.085);
const float direct = 0.85; // leaves room for the sky's share

vec3 surroundings(vec3 way, float blur) {
    return mix(ground, sky, smoothstep(-blur, blur, way.y));
}

float sunlit(vec3 normal) {
    // Looking from a little above the surface keeps it from shading itself.
    vec3 at = (shadow_from_world * vec4(place + normal * shadow_texel * 2.0, 1.0)).xyz;
    float fade = smoothstep(0.9, 1.0, max(max(abs(at.x), abs(at.y)), abs(at.z)));
    at = at * 0.5 + 0.5;

    float texel = 1.0 / float(textureSize(shadow_map, 0).x);
    float sum = 0.0;
    for (int i = 0; i < 4; ++i) {
        vec2 offset = (vec2(i & 1, i >> 1) - 0.5) * texel * 1.4;
        sum += textureLod(shadow_map, vec3(at.xy + offset, at.z - texel), 0.0);
    }
    return mix(sum / 4.0, 1.0, fade);
}

// Lambert's diffuse light, and a GGX highlight with Kelemen's visibility.
vec3 reflected(vec3 to_light, vec3 to_eye, vec3 normal, vec3 diffuse, vec3 gloss) {
    vec3 halfway = normalize(to_light + to_eye + 1e-6);
    float spread = pow(finish.y, 4.0);
    float aligned = max(dot(normal, halfway), 0.0);
    float lobe = aligned * aligned * (spread - 1.0) + 1.0;
    float turned = max(dot(to_light, halfway), 0.3);
    float highlight = min(spread / (4.0 * lobe * lobe * turned * turned), 40.0);
    return (diffuse + gloss * highlight) * max(dot(normal, to_light), 0.0) * direct;
}

vec3 shaded(vec3 albedo, vec3 normal) {
    vec3 to_eye = normalize(eye.xyz - place * eye.w);
    vec3 diffuse = albedo * (1.0 - finish.x);
    vec3 gloss = mix(vec3(0.04), albedo, finish.x);

    vec3 light = diffuse * surroundings(normal, 1.3) + emission +
                 gloss * surroundings(reflect(-to_eye, normal), 0.1 + finish.y) * (1.0 + finish.x);

    for (int i = 0; i < sun_count; ++i) {
        float share = i == 0 && shadow_texel > 0.0 ? sunlit(normal) : 1.0;
        light += sun_colors[i] * share * reflected(sun_directions[i], to_eye, normal, diffuse, gloss);
    }
    for (int i = 0; i < lamp_count; ++i) {
        vec3 way = lamp_places[i].xyz - place;
        float left = max(1.0 - length(way) / lamp_places[i].w, 0.0);
        light += lamp_colors[i] * 2.0 * left * left *
                 reflected(normalize(way), to_eye, normal, diffuse, gloss);
    }

    // What is brighter than the knee is eased towards white, where it would otherwise clip.
    const float knee = 0.8;
    vec3 over = max(light - knee, 0.0);
    return min(light, knee) + over / (1.0 + over / (1.0 - knee));
}

void main() {
    vec3 flat_normal = cross(dFdx(place), dFdy(place));
    vec4 surface = paint;

    if (has_picture) {
        vec4 texel = texture(picture, spot);
        if (!blended && texel.a < cutoff) {
            discard;
        }
        surface *= vec4(pow(texel.rgb / max(texel.a, 1e-3), vec3(2.2)), texel.a);
    }

    vec3 normal = dot(facing, facing) > 1e-4 ? (gl_FrontFacing ? facing : -facing) : flat_normal;
    vec3 light = lit ? shaded(surface.rgb, normalize(normal)) : surface.rgb;

    vec3 shown = mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055,
                     step(0.0031308, light));
    float alpha = blended ? clamp(surface.a, 0.0, 1.0) : 1.0;
    result = vec4(shown * alpha, alpha);
}
)";

} // namespace troupe::drawing
