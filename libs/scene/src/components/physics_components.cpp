#include "components/builtin_components.hpp"

#include <troupe/scene/physics_components.hpp>

namespace troupe {
namespace {

template <typename Collider>
void describe_collider(Reflect<Collider>& type) {
    type.field("offset", &Collider::offset, {.help = "From the entity's origin."})
        .field("is_trigger", &Collider::is_trigger,
               {.help = "Reports overlaps and blocks nothing."})
        .field("layer", &Collider::layer, {.help = "One of the project's physics layers."})
        .field("friction", &Collider::friction, {.help = "From 0, for ice."})
        .field("debug_visible", &Collider::debug_visible,
               {.help = "Whether its outline is drawn."});
}

} // namespace

void describe(Reflect<BodyType>& type) {
    type.value("dynamic", BodyType::dynamic)
        .value("static", BodyType::static_body)
        .value("kinematic", BodyType::kinematic);
}

void describe(Reflect<Rigidbody2D>& type) {
    type.name("Rigidbody2D")
        .help("A body in the plane.")
        .field("body_type", &Rigidbody2D::body_type,
               {.help = "Whether forces, nothing or code moves it."})
        .field("velocity", &Rigidbody2D::velocity, {.help = "In units a second."})
        .field("gravity_scale", &Rigidbody2D::gravity_scale, {.help = "Multiplies gravity."})
        .field("bounciness", &Rigidbody2D::bounciness, {.help = "From 0 to 1."})
        .field("lock_rotation", &Rigidbody2D::lock_rotation, {.help = "Stops it turning."})
        .field("angular_velocity", &Rigidbody2D::angular_velocity, {.help = "In radians a second."})
        .field("linear_damping", &Rigidbody2D::linear_damping, {.help = "Slows its movement."})
        .field("angular_damping", &Rigidbody2D::angular_damping, {.help = "Slows its turning."})
        .field("mass", &Rigidbody2D::mass, {.minimum = 0, .help = "Whatever its size."});
}

void describe(Reflect<BoxCollider2D>& type) {
    type.name("BoxCollider2D")
        .help("A rectangle. Any collider with no body is static.")
        .field("size", &BoxCollider2D::size, {.help = "The full extent."});
    describe_collider(type);
}

void describe(Reflect<CircleCollider2D>& type) {
    type.name("CircleCollider2D")
        .help("A disc.")
        .field("radius", &CircleCollider2D::radius, {.help = "In world units."});
    describe_collider(type);
}

void describe(Reflect<CapsuleCollider2D>& type) {
    type.name("CapsuleCollider2D")
        .help("A rectangle with round ends.")
        .field("size", &CapsuleCollider2D::size, {.help = "The full extent."});
    describe_collider(type);
}

void describe(Reflect<PolygonCollider2D>& type) {
    type.name("PolygonCollider2D")
        .help("A convex outline.")
        .field("points", &PolygonCollider2D::points, {.help = "Its corners, in order."});
    describe_collider(type);
}

void describe(Reflect<Rigidbody3D>& type) {
    type.name("Rigidbody3D")
        .help("A body in space.")
        .field("body_type", &Rigidbody3D::body_type,
               {.help = "Whether forces, nothing or code moves it."})
        .field("velocity", &Rigidbody3D::velocity, {.help = "In units a second."})
        .field("gravity_scale", &Rigidbody3D::gravity_scale, {.help = "Multiplies gravity."})
        .field("bounciness", &Rigidbody3D::bounciness, {.help = "From 0 to 1."})
        .field("lock_rotation", &Rigidbody3D::lock_rotation, {.help = "Stops it turning."})
        .field("angular_velocity", &Rigidbody3D::angular_velocity, {.help = "In radians a second."})
        .field("linear_damping", &Rigidbody3D::linear_damping, {.help = "Slows its movement."})
        .field("angular_damping", &Rigidbody3D::angular_damping, {.help = "Slows its turning."})
        .field("use_gravity", &Rigidbody3D::use_gravity, {.help = "Whether it falls."})
        .field("interpolate", &Rigidbody3D::interpolate,
               {.help = "Whether it is drawn between fixed steps."});
}

void describe(Reflect<BoxCollider3D>& type) {
    type.name("BoxCollider3D")
        .help("A box.")
        .field("size", &BoxCollider3D::size, {.help = "The full extent."});
    describe_collider(type);
}

void describe(Reflect<SphereCollider3D>& type) {
    type.name("SphereCollider3D")
        .help("A ball.")
        .field("radius", &SphereCollider3D::radius, {.help = "In world units."});
    describe_collider(type);
}

void describe(Reflect<CapsuleCollider3D>& type) {
    type.name("CapsuleCollider3D")
        .help("An upright cylinder with round ends.")
        .field("radius", &CapsuleCollider3D::radius, {.help = "In world units."})
        .field("height", &CapsuleCollider3D::height, {.help = "The full extent, ends included."});
    describe_collider(type);
}

void describe(Reflect<CharacterController3D>& type) {
    type.name("CharacterController3D")
        .help("A walker that slides along what it meets.")
        .field("step_height", &CharacterController3D::step_height,
               {.help = "The tallest step it climbs."})
        .field("slope_limit", &CharacterController3D::slope_limit,
               {.help = "The steepest slope it climbs, in degrees."})
        .field("skin_width", &CharacterController3D::skin_width,
               {.help = "The gap it keeps from surfaces."})
        .field("gravity", &CharacterController3D::gravity, {.help = "Its acceleration along Y."});
}

void describe(Reflect<Fracture3D>& type) {
    type.name("Fracture3D")
        .help("Something that can break.")
        .field("pieces", &Fracture3D::pieces, {.minimum = 0, .help = "How many it breaks into."})
        .field("strength", &Fracture3D::strength, {.help = "The impulse it withstands."});
}

void describe(Reflect<PartAttributes>& type) {
    type.name("PartAttributes")
        .help("A building block.")
        .field("size", &PartAttributes::size, {.help = "The full extent."})
        .field("color", &PartAttributes::color,
               {.hint = FieldHint::color, .help = "Of its surface."})
        .field("anchored", &PartAttributes::anchored, {.help = "Whether it is fixed in place."})
        .field("can_collide", &PartAttributes::can_collide, {.help = "Whether it blocks others."})
        .field("can_touch", &PartAttributes::can_touch, {.help = "Whether it reports contacts."});
}

void detail::declare_physics_components(World& world) {
    world.declare<Rigidbody2D>();
    world.declare<BoxCollider2D>();
    world.declare<CircleCollider2D>();
    world.declare<CapsuleCollider2D>();
    world.declare<PolygonCollider2D>();
    world.declare<Rigidbody3D>();
    world.declare<BoxCollider3D>();
    world.declare<SphereCollider3D>();
    world.declare<CapsuleCollider3D>();
    world.declare<CharacterController3D>();
    world.declare<Fracture3D>();
    world.declare<PartAttributes>();
}

} // namespace troupe
