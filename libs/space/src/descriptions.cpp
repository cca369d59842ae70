#include <troupe/space/pose.hpp>
#include <troupe/space/rotation.hpp>

namespace troupe {

void describe(Reflect<glm::vec2>& type) {
    type.array_of<float, 2>();
}

void describe(Reflect<glm::vec3>& type) {
    type.array_of<float, 3>();
}

void describe(Reflect<glm::vec4>& type) {
    type.array_of<float, 4>();
}

void describe(Reflect<glm::quat>& type) {
    type.array_of<float, 4>();
}

void describe(Reflect<Transform2D>& type) {
    type.name("Transform2D")
        .help("A place in the plane, relative to the parent.")
        .relative_to_parent()
        .field("position", &Transform2D::position, {.help = "In the parent's units."})
        .field("rotation", &Transform2D::rotation,
               {.hint = FieldHint::angle, .help = "Radians, counter-clockwise."})
        .field("scale", &Transform2D::scale, {.help = "A negative scale mirrors."});
}

void describe(Reflect<Transform3D>& type) {
    type.name("Transform3D")
        .help("A place in space, relative to the parent.")
        .relative_to_parent()
        .field("position", &Transform3D::position, {.help = "In the parent's units."})
        .field_as<glm::vec3>("rotation", &Transform3D::rotation, to_euler, from_euler,
                             {.hint = FieldHint::angle, .help = "Radians about X, then Y, then Z."})
        .field("scale", &Transform3D::scale, {.help = "A negative scale mirrors."});
}

void describe(Reflect<IsoTransform>& type) {
    type.name("IsoTransform")
        .help("A place on an isometric grid, relative to the parent.")
        .relative_to_parent()
        .field("tile", &IsoTransform::tile, {.help = "Added to the parent's tile."})
        .field("height", &IsoTransform::height, {.help = "Added to the parent's height."})
        .field("footprint", &IsoTransform::footprint, {.help = "How many tiles it covers."});
}

void describe(Reflect<WorldPose>& type) {
    type.field("x_axis", &WorldPose::x_axis)
        .field("y_axis", &WorldPose::y_axis)
        .field("z_axis", &WorldPose::z_axis)
        .field("position", &WorldPose::position);
}

std::string_view to_string(TransformDomain domain) noexcept {
    switch (domain) {
    case TransformDomain::isometric:
        return "IsoTransform";
    case TransformDomain::two_d:
        return "Transform2D";
    case TransformDomain::three_d:
        return "Transform3D";
    case TransformDomain::none:
        break;
    }
    return "no transform";
}

} // namespace troupe
