#include <troupe.hpp>

#include <cstdio>

constexpr auto property_schema = R"({"speed": {"type": "number", "default": 1}})";

void on_start() {
    const auto speed = troupe::property("speed").as<double>();
    std::printf("%s has started, at speed %g\n", troupe::entity_id().c_str(), speed);
}

/// `dt` is the frame's length, in seconds.
void on_update([[maybe_unused]] double dt) {}
