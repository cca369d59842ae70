#include "helper.hpp"

#include <troupe.hpp>

#include <cstdio>

constexpr auto property_schema =
    R"({"hat": {"type": "entity"}, "fails": {"type": "boolean", "default": false}})";

std::string last_seen;

void strike() {
    const std::string spark = Entity::spawn({{"name", word()}});
    Entity::destroy_after(spark, 0.2);
    Events::emit("spark", spark, word());

    try {
        Tags::add(word(), "lost");
    } catch (const troupe::Error&) {
        return;
    }
    throw std::logic_error("a call that should be refused was not");
}

void on_start() {
    Timer::every(0.4, strike);
    Timer::after(1e9, strike);
    Events::on(word(), strike);
    Events::on("spark", [](std::string spark) { last_seen = spark; });

    if (troupe::property("fails", false)) {
        Tags::add("nobody-at-all", "lost");
    }
}

void on_trigger_enter(const std::string& other) {
    last_seen = other;
}

void on_edition() {
    std::printf("edition 0.%s\n", helper_edition);
}

void on_collect() {
    std::puts("0");
}
