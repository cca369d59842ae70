// The built-in bodies and colliders: data for whatever simulates them, as troupe::physics does
// those in 2D. Each field is explained in docs/components.md.
#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/vectors.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace troupe {

enum class BodyType : std::uint8_t { dynamic, static_body, kinematic };

struct Rigidbody2D {
    static constexpr Tracking tracking = Tracking::entity;

    BodyType body_type = BodyType::dynamic;
    glm::vec2 velocity{0.0F, 0.0F};
    float gravity_scale = 1.0F;
    float bounciness = 0.0F;
    bool lock_rotation = true;
    float angular_velocity = 0.0F;
    float linear_damping = 0.0F;
    float angular_damping = 0.0F;
    float mass = 1.0F;
};

struct BoxCollider2D {
    static constexpr Tracking tracking = Tracking::entity;

    glm::vec2 size{1.0F, 1.0F};
    glm::vec2 offset{0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct CircleCollider2D {
    static constexpr Tracking tracking = Tracking::entity;

    float radius = 0.5F;
    glm::vec2 offset{0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct CapsuleCollider2D {
    static constexpr Tracking tracking = Tracking::entity;

    glm::vec2 size{1.0F, 2.0F};
    glm::vec2 offset{0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct PolygonCollider2D {
    static constexpr Tracking tracking = Tracking::entity;

    std::vector<glm::vec2> points;
    glm::vec2 offset{0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct Rigidbody3D {
    BodyType body_type = BodyType::dynamic;
    glm::vec3 velocity{0.0F, 0.0F, 0.0F};
    float gravity_scale = 1.0F;
    float bounciness = 0.0F;
    bool lock_rotation = false;
    glm::vec3 angular_velocity{0.0F, 0.0F, 0.0F};
    float linear_damping = 0.0F;
    float angular_damping = 0.0F;
    bool use_gravity = true;
    bool interpolate = true;
};

struct BoxCollider3D {
    glm::vec3 size{1.0F, 1.0F, 1.0F};
    glm::vec3 offset{0.0F, 0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct SphereCollider3D {
    float radius = 0.5F;
    glm::vec3 offset{0.0F, 0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct CapsuleCollider3D {
    float radius = 0.5F;
    float height = 2.0F;
    glm::vec3 offset{0.0F, 0.0F, 0.0F};
    bool is_trigger = false;
    std::string layer;
    float friction = 0.5F;
    bool debug_visible = false;
};

struct CharacterController3D {
    float step_height = 0.3F;
    float slope_limit = 45.0F;
    float skin_width = 0.02F;
    float gravity = -9.81F;
};

struct Fracture3D {
    std::int32_t pieces = 8;
    float strength = 1.0F;
};

struct PartAttributes {
    glm::vec3 size{1.0F, 1.0F, 1.0F};
    glm::vec4 color{0.8F, 0.8F, 0.8F, 1.0F};
    bool anchored = false;
    bool can_collide = true;
    bool can_touch = true;
};

void describe(Reflect<BodyType>& type);
void describe(Reflect<Rigidbody2D>& type);
void describe(Reflect<BoxCollider2D>& type);
void describe(Reflect<CircleCollider2D>& type);
void describe(Reflect<CapsuleCollider2D>& type);
void describe(Reflect<PolygonCollider2D>& type);
void describe(Reflect<Rigidbody3D>& type);
void describe(Reflect<BoxCollider3D>& type);
void describe(Reflect<SphereCollider3D>& type);
void describe(Reflect<CapsuleCollider3D>& type);
void describe(Reflect<CharacterController3D>& type);
void describe(Reflect<Fracture3D>& type);
void describe(Reflect<PartAttributes>& type);

} // namespace troupe
