// flecs in its fastest idiom: entities are made in their final table, and hierarchies use `Parent`.

#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <flecs.h>

#include <algorithm>

namespace troupe::bench::flecs_peer {

struct Movers {
    flecs::world world;
    flecs::id_t position = world.component<Position>();
    flecs::id_t velocity = world.component<Velocity>();
    ecs_table_t* table =
        ecs_table_add_id(world, ecs_table_add_id(world, nullptr, position), velocity);

    flecs::entity_t spawn(std::size_t number) {
        const flecs::entity_t entity = ecs_new_w_table(world, table);
        const int row = ecs_table_count(table) - 1;

        *static_cast<Position*>(ecs_table_get_column(table, 0, row)) = position_of(number);
        *static_cast<Velocity*>(ecs_table_get_column(table, 1, row)) = cruising;
        return entity;
    }

    double weigh_all() {
        double sum = 0;
        world.each([&](const Position& at, const Velocity& pace) { sum += weigh(at, pace); });
        return sum;
    }
};

struct Spawn : Trial {
    std::size_t size;
    std::optional<Movers> movers;

    explicit Spawn(std::size_t count) : size(count) {}

    void prepare() override { movers.emplace(); }

    void run() override {
        for (std::size_t number = 0; number < size; ++number) {
            movers->spawn(number);
        }
    }

    std::optional<double> checksum() override { return movers->weigh_all(); }
};

struct SpawnBatch : Spawn {
    using Spawn::Spawn;

    void run() override {
        ecs_bulk_desc_t batch{};
        batch.count = static_cast<int>(size);
        batch.table = movers->table;
        ecs_bulk_init(movers->world, &batch);

        std::fill_n(static_cast<Position*>(ecs_table_get_column(batch.table, 0, 0)), size,
                    position_of(1));
        std::fill_n(static_cast<Velocity*>(ecs_table_get_column(batch.table, 1, 0)), size,
                    cruising);
    }
};

struct Iterate : Trial {
    Movers movers;
    flecs::query<Position, const Velocity> query =
        movers.world.query_builder<Position, const Velocity>().cached().build();

    explicit Iterate(std::size_t size) {
        for (std::size_t number = 0; number < size; ++number) {
            movers.spawn(number);
        }
    }

    void run() override {
        query.each(
            [](Position& position, const Velocity& velocity) { advance(position, velocity); });
    }

    std::optional<double> checksum() override { return movers.weigh_all(); }
};

struct Get : Trial {
    Movers movers;
    std::vector<flecs::entity_t> order;
    std::uint32_t sum = 0;

    explicit Get(std::size_t size) {
        for (std::size_t number = 0; number < size; ++number) {
            order.push_back(movers.spawn(number));
        }
        order = shuffled(std::move(order));
    }

    void run() override {
        std::uint32_t folded = 0;
        for (const flecs::entity_t entity : order) {
            folded = fold(folded, flecs::entity(movers.world, entity).get<Position>());
        }
        sum = folded;
    }

    std::optional<double> checksum() override { return sum; }
};

/// flecs's accessor is a reference for each entity, all made off the clock.
struct GetByAccessor : Get {
    std::vector<flecs::ref<Position>> references;

    explicit GetByAccessor(std::size_t size) : Get(size) {
        references.reserve(size);
        for (const flecs::entity_t entity : order) {
            references.push_back(flecs::entity(movers.world, entity).get_ref<Position>());
        }
    }

    void run() override {
        std::uint32_t folded = 0;
        for (flecs::ref<Position>& reference : references) {
            folded = fold(folded, *reference.get());
        }
        sum = folded;
    }
};

/// The children are grouped by depth, and siblings share one look-up of their parent's matrix.
struct Propagate : Trial {
    flecs::world world;
    flecs::query<const Transform3D, Matrix> roots =
        world.query_builder<const Transform3D, Matrix>().without<flecs::Parent>().cached().build();
    flecs::query<const Transform3D, const flecs::Parent, Matrix> children =
        world.query_builder<const Transform3D, const flecs::Parent, Matrix>()
            .group_by(flecs::ParentDepth)
            .query_flags(EcsQueryGroupByOrdered)
            .build();

    Propagate(std::size_t size, std::size_t tree_size) {
        std::vector<flecs::entity_t> entities(size);

        Dice dice;
        for (std::size_t node = 0; node < size; ++node) {
            const flecs::entity entity = world.entity();
            if (const std::optional<std::size_t> parent = parent_of(node, tree_size)) {
                entity.set(flecs::Parent{entities[*parent]});
            }
            entities[node] = entity.set(random_transform(dice)).set(Matrix{});
        }
    }

    void prepare() override {
        world.each([](Transform3D& transform) { nudge(transform); });
    }

    void run() override {
        roots.each([](const Transform3D& local, Matrix& matrix) { matrix = matrix_of(local); });

        flecs::entity_t last_parent = 0;
        const Matrix* above = nullptr;
        children.each([&](const Transform3D& local, const flecs::Parent& parent, Matrix& matrix) {
            if (parent.value != last_parent) {
                last_parent = parent.value;
                above = &flecs::entity(world, last_parent).get<Matrix>();
            }
            matrix = *above * matrix_of(local);
        });
    }

    std::optional<double> checksum() override {
        double sum = 0;
        world.each([&](const Matrix& matrix) { sum += weigh(matrix.position()); });
        return sum;
    }
};

const Registration registration([](Suite& suite) {
    const std::string name = "flecs";
    suite.peer_versions[name] = FLECS_VERSION;

    suite.enter<Spawn>("spawn", name);
    suite.enter<SpawnBatch>("spawn-batch", name);
    suite.enter<Iterate>("iterate", name);
    suite.enter<Get>("get", name);
    suite.enter<GetByAccessor>("get-accessor", name);
    suite.enter<Propagate>("propagate", name, large_tree);
    suite.enter<Propagate>("propagate-small", name, small_tree);
});

} // namespace troupe::bench::flecs_peer
