// EnTT in its fastest idiom: owning groups wherever it iterates.

#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>

#include <functional>
#include <stdexcept>

namespace troupe::bench::entt_peer {

/// EnTT's default handles have 20 bits of index, and it does not check them in a release build.
std::size_t checked(std::size_t size) {
    if (size >= entt::entt_traits<entt::entity>::entity_mask) {
        throw std::length_error("EnTT's handles do not reach that many entities");
    }
    return size;
}

double weigh_movers(entt::registry& registry) {
    double sum = 0;
    registry.view<const Position, const Velocity>().each(
        [&](const Position& position, const Velocity& velocity) {
            sum += weigh(position, velocity);
        });
    return sum;
}

entt::entity spawn_mover(entt::registry& registry, std::size_t number) {
    const entt::entity entity = registry.create();
    registry.emplace<Position>(entity, position_of(number));
    registry.emplace<Velocity>(entity, cruising);
    return entity;
}

struct Spawn : Trial {
    std::size_t size;
    std::optional<entt::registry> registry;

    explicit Spawn(std::size_t count) : size(checked(count)) {}

    void prepare() override { registry.emplace(); }

    void run() override {
        for (std::size_t number = 0; number < size; ++number) {
            spawn_mover(*registry, number);
        }
    }

    std::optional<double> checksum() override { return weigh_movers(*registry); }
};

struct SpawnBatch : Spawn {
    std::vector<entt::entity> entities;

    explicit SpawnBatch(std::size_t count) : Spawn(count), entities(count) {}

    void run() override {
        registry->create(entities.begin(), entities.end());
        registry->insert(entities.begin(), entities.end(), position_of(1));
        registry->insert(entities.begin(), entities.end(), cruising);
    }
};

struct Iterate : Trial {
    entt::registry registry;
    decltype(registry.group<Position, Velocity>()) movers = registry.group<Position, Velocity>();

    explicit Iterate(std::size_t size) {
        for (std::size_t number = 0; number < checked(size); ++number) {
            spawn_mover(registry, number);
        }
    }

    void run() override {
        movers.each([](Position& position, Velocity& velocity) { advance(position, velocity); });
    }

    std::optional<double> checksum() override { return weigh_movers(registry); }
};

struct Get : Trial {
    entt::registry registry;
    std::vector<entt::entity> order;
    std::uint32_t sum = 0;

    explicit Get(std::size_t size) {
        for (std::size_t number = 0; number < checked(size); ++number) {
            order.push_back(spawn_mover(registry, number));
        }
        order = shuffled(std::move(order));
    }

    void run() override {
        std::uint32_t folded = 0;
        for (const entt::entity entity : order) {
            folded = fold(folded, registry.get<Position>(entity));
        }
        sum = folded;
    }

    std::optional<double> checksum() override { return sum; }
};

struct GetByAccessor : Get {
    using Get::Get;

    void run() override {
        const auto& positions = registry.storage<Position>();
        std::uint32_t folded = 0;
        for (const entt::entity entity : order) {
            folded = fold(folded, positions.get(entity));
        }
        sum = folded;
    }
};

struct Parent {
    entt::entity entity;
};

/// The group is sorted, off the clock, so that parents come before their children.
struct Propagate : Trial {
    entt::registry registry;
    decltype(registry.group<Transform3D, Parent, Matrix>()) nodes =
        registry.group<Transform3D, Parent, Matrix>();

    Propagate(std::size_t size, std::size_t tree_size) {
        std::vector<entt::entity> entities(checked(size));
        registry.create(entities.begin(), entities.end());

        Dice dice;
        for (std::size_t node = 0; node < size; ++node) {
            const std::optional<std::size_t> parent = parent_of(node, tree_size);
            registry.emplace<Transform3D>(entities[node], random_transform(dice));
            registry.emplace<Parent>(entities[node], parent ? entities[*parent] : entt::null);
            registry.emplace<Matrix>(entities[node]);
        }
        nodes.sort(std::less<entt::entity>{});
    }

    void prepare() override { registry.view<Transform3D>().each(nudge); }

    void run() override {
        const auto& matrices = registry.storage<Matrix>();
        nodes.each([&](const Transform3D& local, const Parent& parent, Matrix& world) {
            world = parent.entity == entt::null ? matrix_of(local)
                                                : matrices.get(parent.entity) * matrix_of(local);
        });
    }

    std::optional<double> checksum() override {
        double sum = 0;
        registry.view<Matrix>().each([&](const Matrix& world) { sum += weigh(world.position()); });
        return sum;
    }
};

const Registration registration([](Suite& suite) {
    const std::string name = "EnTT";
    suite.peer_versions[name] = ENTT_VERSION;

    suite.enter<Spawn>("spawn", name);
    suite.enter<SpawnBatch>("spawn-batch", name);
    suite.enter<Iterate>("iterate", name);
    suite.enter<Get>("get", name);
    suite.enter<GetByAccessor>("get-accessor", name);
    suite.enter<Propagate>("propagate", name, large_tree);
    suite.enter<Propagate>("propagate-small", name, small_tree);
});

} // namespace troupe::bench::entt_peer
