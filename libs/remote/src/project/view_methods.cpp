#include "project/view.hpp"
#include "world/world_methods.hpp"

namespace troupe::remote {

namespace {

std::string in_base64(std::string_view bytes) {
    constexpr std::string_view digits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t index = 0; index < 3; ++index) {
            bits =
                bits << 8U | (index < group.size() ? static_cast<unsigned char>(group[index]) : 0U);
        }
        for (std::size_t index = 0; index < 4; ++index) {
            text += index <= group.size() ? digits[(bits >> (18 - 6 * index)) & 63U] : '=';
        }
    }
    return text;
}

} // namespace

std::vector<Parameter> drawing_parameters() {
    return {{"width", Takes::count, "In pixels, up to 4096.", 960},
            {"height", Takes::count, "In pixels, up to 4096.", 540},
            {"view_2d", Takes::numbers,
             "In place of the 2D camera: the x and y of the centre, and half the height.", or_null},
            {"view_3d", Takes::numbers,
             "In place of the 3D camera: the x, y and z of the eye, then of its target.", or_null},
            {"guides", Takes::texts, "Any of grid, colliders and markers.", Value::Array()},
            {"selected", Takes::entity, "An entity to outline.", or_null}};
}

void add_view_methods(Methods& methods, const CurrentView& view) {
    methods.add("view.screenshot", "Draws the world, and gives a PNG file in base 64.",
                drawing_parameters(), [=](const Arguments& arguments) {
                    return Value::Object{{"png", in_base64(view().png(arguments))}};
                });

    const Parameter pixel{"pixel", Takes::numbers, "From the top left of the last frame drawn."};
    methods.add("view.pick", "The id of the entity at a pixel, or null.", {pixel},
                [=](const Arguments& arguments) { return view().pick(arguments); });

    methods.add("view.point", "Where an entity would be in the world if it were drawn at a pixel.",
                {pixel,
                 entity_parameter(),
                 {"normal", Takes::numbers,
                  "In 3D, of the plane that it moves in. By default that faces the eye.", or_null}},
                [=](const Arguments& arguments) { return view().point(arguments); });
}

} // namespace troupe::remote
