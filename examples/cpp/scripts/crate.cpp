#include <troupe.hpp>

#include <iostream>

void on_start() {
    Events::on("blast", [](std::string victim, double damage) {
        if (victim == troupe::entity_id()) {
            const double points = Components::get(victim, "Health")["points"];
            Components::set(victim, "Health", {{"points", points - damage}});
            std::cout << victim << " takes " << damage << ", and has " << points - damage
                      << " left\n";
        }
    });
}

void on_update(float dt) {
    const auto [x, y, z] = Transform3D::get_position({});
    Transform3D::set_position({}, x - 4 * dt, y, z);
}
