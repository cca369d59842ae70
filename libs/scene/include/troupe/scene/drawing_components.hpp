// The built-in components that say how an entity looks: data for whatever draws the world.
// Each field is explained in docs/components.md.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace troupe {

enum class SpriteShape : std::uint8_t { rectangle, circle, triangle };

struct Sprite {
    std::string texture;
    SpriteShape shape = SpriteShape::rectangle;
    glm::vec2 size{1.0F, 1.0F};
    glm::vec2 pivot{0.5F, 0.5F};
    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F};
    bool flip_x = false;
    bool flip_y = false;
    std::string layer;
    std::int32_t sorting_order = 0;
    glm::vec2 source_position{0.0F, 0.0F};
    glm::vec2 source_size{0.0F, 0.0F};
    std::string material;
    float corner_radius = 0.0F;
    float blur = 0.0F;
    bool additive = false;
};

struct SpriteEvent {
    std::int32_t frame = 0;
    std::string name;
};

struct SpriteClip {
    std::int32_t start_frame = 0;
    std::int32_t frame_count = 1;
    float fps = 10.0F;
    bool loop = true;
    std::vector<SpriteEvent> events;
};

struct SpriteAnimator2D {
    glm::vec2 frame_size{0.0F, 0.0F};
    std::map<std::string, SpriteClip> clips;
    std::string clip;
    float speed = 1.0F;
    bool playing = true;
    double time = 0.0;
    std::string timed_clip;
};

enum class TextAnchor : std::uint8_t {
    world,
    top_left,
    top,
    top_right,
    left,
    center,
    right,
    bottom_left,
    bottom,
    bottom_right,
};

enum class TextAlign : std::uint8_t { automatic, left, center, right };

struct Text {
    std::string text;
    std::string font;
    float size = 1.0F;
    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F};
    bool bold = false;
    TextAnchor anchor = TextAnchor::world;
    glm::vec2 offset{0.0F, 0.0F};
    TextAlign align = TextAlign::automatic;
    float wrap_width = 0.0F;
    glm::vec4 shadow_color{0.0F, 0.0F, 0.0F, 0.0F};
    std::string layer;
    std::int32_t sorting_order = 0;
};

struct Tilemap2D {
    std::string asset;
    float pixels_per_unit = 1.0F;
    std::string layer;
    std::int32_t sorting_order = 0;
};

struct IsoGrid {
    glm::vec2 cell_size{1.0F, 0.5F};
    std::int32_t width = 1;
    std::int32_t height = 1;
    std::string default_texture;
    std::map<std::string, std::string> cell_textures;
};

struct Camera2D {
    float orthographic_size = 10.0F;
    glm::vec4 clear_color{0.08F, 0.09F, 0.12F, 1.0F};
    Entity target;
    float follow_speed = 0.0F;
    glm::vec2 follow_offset{0.0F, 0.0F};
    std::optional<glm::vec2> bounds_min;
    std::optional<glm::vec2> bounds_max;
    std::optional<std::vector<std::string>> layers;
};

struct Camera3D {
    glm::vec4 clear_color{0.08F, 0.09F, 0.12F, 1.0F};
    bool perspective = true;
    float fov = 60.0F;
    float orthographic_size = 10.0F;
    float near_clip = 0.1F;
    float far_clip = 1000.0F;
    glm::vec3 target_offset{0.0F, 0.0F, -1.0F};
    float up_axis = 1.0F;
    std::optional<std::vector<std::string>> layers;
};

enum class MeshShape : std::uint8_t { cube, sphere, cylinder, plane };

struct MeshRenderer {
    MeshShape shape = MeshShape::cube;
    std::string model;
    std::string texture;
    std::string material;
    glm::vec3 size{1.0F, 1.0F, 1.0F};
    glm::vec4 color{0.8F, 0.8F, 0.8F, 1.0F};
    bool wireframe = false;
};

struct Material {
    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F};
    std::string texture;
    float metallic = 0.0F;
    float roughness = 0.5F;
};

struct DirectionalLight {
    glm::vec3 direction{0.0F, -1.0F, 0.0F};
    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F};
    float intensity = 1.0F;
    bool shadows = true;
};

struct PointLight {
    glm::vec4 color{1.0F, 1.0F, 1.0F, 1.0F};
    float intensity = 1.0F;
    float range = 10.0F;
};

struct AnimationPlayer3D {
    std::string clip_name;
    float speed = 1.0F;
    bool loop = true;
    bool playing = true;
};

struct Folder {};

void describe(Reflect<SpriteShape>& type);
void describe(Reflect<Sprite>& type);
void describe(Reflect<SpriteEvent>& type);
void describe(Reflect<SpriteClip>& type);
void describe(Reflect<SpriteAnimator2D>& type);
void describe(Reflect<TextAnchor>& type);
void describe(Reflect<TextAlign>& type);
void describe(Reflect<Text>& type);
void describe(Reflect<Tilemap2D>& type);
void describe(Reflect<IsoGrid>& type);
void describe(Reflect<Camera2D>& type);
void describe(Reflect<Camera3D>& type);
void describe(Reflect<MeshShape>& type);
void describe(Reflect<MeshRenderer>& type);
void describe(Reflect<Material>& type);
void describe(Reflect<DirectionalLight>& type);
void describe(Reflect<PointLight>& type);
void describe(Reflect<AnimationPlayer3D>& type);
void describe(Reflect<Folder>& type);

} // namespace troupe
