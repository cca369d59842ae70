#include <troupe.hpp>

#include <cstdio>

constexpr auto property_schema = R"({
    "radius": {"type": "number", "default": 2, "minimum": 0},
    "damage": {"type": "number", "default": 40}
})";

const double radius = troupe::property("radius");

void on_update() {
    for (const std::string& id : World::find_in_radius(Transform3D::get_position({}), radius)) {
        if (Tags::has(id, "fragile")) {
            std::printf("mine catches %s\n", id.c_str());
            Events::emit("blast", id, troupe::property("damage"));
            Entity::destroy({});
            return;
        }
    }
}
