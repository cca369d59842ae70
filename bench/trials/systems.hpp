#pragma once

// Loops over many entities. Each trial is written once, over a contestant's `Simulation`:
//
//     explicit Simulation(std::size_t most_entities);
//     Handle spawn(std::size_t kind, Position, Velocity);
//     void add(Handle, T);            entities of one kind get the same components
//     void add_system<Ts...>(body);   body(Ts&...) is to run for each match in each step
//     void step();
//     void each<T>(visit);            off the clock

#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <algorithm>

namespace troupe::bench {

template <std::size_t number>
struct Tag {};

struct Acceleration {
    float x, y, z;
};

struct Health {
    float points, most;
};

struct Poison {
    float rate;
};

struct Spin {
    float angle, rate;
};

struct Sprite {
    float x, y, depth, opacity;
};

/// Adds each part whose bit is set in `kind`.
template <class Simulation, class Handle, class... Parts>
void add_parts([[maybe_unused]] Simulation& simulation, [[maybe_unused]] Handle handle,
               [[maybe_unused]] std::size_t kind, Parts... parts) {
    (((kind & 1) != 0 ? simulation.add(handle, parts) : void(), kind >>= 1), ...);
}

template <class Simulation>
void add_movement(Simulation& simulation) {
    simulation.template add_system<Position, const Velocity>(
        [](Position& position, const Velocity& velocity) { advance(position, velocity); });
}

/// One loop, over entities spread evenly through every combination of the tags.
template <class Simulation, class... Tags>
class Iterate final : public Trial {
public:
    explicit Iterate(std::size_t size) : simulation_(size) {
        add_movement(simulation_);

        for (std::size_t number = 0; number < size; ++number) {
            const std::size_t kind = number % (1U << sizeof...(Tags));
            add_parts(simulation_, simulation_.spawn(kind, position_of(number), cruising), kind,
                      Tags{}...);
        }
    }

    void run() override { simulation_.step(); }

    std::optional<double> checksum() override {
        double sum = 0;
        simulation_.template each<Position>([&](const Position& at) { sum += weigh(at, {}); });
        return sum;
    }

private:
    Simulation simulation_;
};

/// Seven systems, over entities spread evenly through the 32 combinations of five components.
template <class Simulation>
class Frame final : public Trial {
public:
    explicit Frame(std::size_t size) : simulation_(size) {
        add_systems();

        for (std::size_t number = 0; number < size; ++number) {
            const std::size_t kind = number % 32;
            add_parts(simulation_, simulation_.spawn(kind, position_of(number), cruising), kind,
                      Acceleration{0, -8, 0}, Health{500, 1000}, Poison{16}, Spin{0, 32}, Sprite{});
        }
    }

    void run() override { simulation_.step(); }

    std::optional<double> checksum() override {
        double sum = 0;
        simulation_.template each<Position>([&](const Position& at) { sum += weigh(at, {}); });
        simulation_.template each<Health>([&](const Health& health) { sum += health.points; });
        simulation_.template each<Spin>([&](const Spin& spin) { sum += spin.angle; });
        simulation_.template each<Sprite>([&](const Sprite& sprite) { sum += sprite.y; });
        return sum;
    }

private:
    void add_systems() {
        simulation_.template add_system<const Acceleration, Velocity>(
            [](const Acceleration& acceleration, Velocity& velocity) {
                velocity.x += acceleration.x * time_step;
                velocity.y += acceleration.y * time_step;
                velocity.z += acceleration.z * time_step;
            });
        add_movement(simulation_);
        simulation_.template add_system<const Position, Velocity>(
            [](const Position& position, Velocity& velocity) {
                velocity.y = position.y < 0 ? std::abs(velocity.y) : velocity.y;
            });

        simulation_.template add_system<Health, const Poison>(
            [](Health& health, const Poison& poison) { health.points -= poison.rate * time_step; });
        simulation_.template add_system<Health>([](Health& health) {
            health.points = std::min(health.points + 8 * time_step, health.most);
        });

        simulation_.template add_system<Spin>(
            [](Spin& spin) { spin.angle += spin.rate * time_step; });
        simulation_.template add_system<Sprite, const Position>(
            [](Sprite& sprite, const Position& position) {
                sprite = {position.x * 16, position.y * 16, position.z, 1};
            });
    }

    Simulation simulation_;
};

template <class Simulation>
void enter_iteration_trials(Suite& suite, const std::string& name) {
    suite.enter<Iterate<Simulation>>("iterate", name);
    suite
        .enter<Iterate<Simulation, Tag<0>, Tag<1>, Tag<2>, Tag<3>, Tag<4>, Tag<5>, Tag<6>, Tag<7>>>(
            "iterate-tables", name);
}

} // namespace troupe::bench
