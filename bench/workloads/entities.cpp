// Troupe's everyday calls on single entities, with every check on.

#include "trials/entities.hpp"

#include "workloads/sized_world.hpp"

namespace troupe::bench::entities {

struct SparseBurning {
    static constexpr Storage storage = Storage::sparse;

    float strength;
};

template <class... Ts>
class Store {
public:
    using Handle = Entity;

    explicit Store(std::size_t most_entities) : world_(room_for(most_entities)) {}

    Entity spawn(Ts... values) { return world_.spawn(values...); }
    void spawn_batch(std::size_t count, Ts... values) { world_.spawn_batch(count, values...); }
    void destroy(Entity entity) { world_.destroy(entity); }

    template <class T>
    const T& get(Entity entity) {
        return world_.get<T>(entity);
    }

    auto reader(const std::vector<Entity>& entities) {
        return [positions = world_.accessor<Position>(), order = entities.data()](
                   std::size_t at) -> const Position& { return positions.get(order[at]); };
    }

    template <class T>
    void add(Entity entity, T value) {
        world_.set(entity, value);
    }

    template <class T>
    void remove(Entity entity) {
        world_.remove<T>(entity);
    }

    template <class T>
    bool has(Entity entity) {
        return world_.has<T>(entity);
    }

    void add_deferred(const std::vector<Entity>& entities, Shield value) {
        const DeferScope scope = world_.defer();
        for (const Entity entity : entities) {
            world_.set(entity, value);
        }
    }

    double weigh_all() {
        double sum = 0;
        world_.query<const Position, const Velocity>().each(
            [&](const Position& at, const Velocity& pace) { sum += weigh(at, pace); });
        return sum;
    }

private:
    World world_;
};

const Registration registration([](Suite& suite) {
    suite.add({"spawn", "Spawn one at a time", faster_than(peers, 2.5)});
    suite.add({"spawn-batch", "Spawn in one batch", faster_than(peers, 1.5)});
    suite.add({"destroy", "Destroy in the order of spawning", faster_than(peers, 3)});
    suite.add({"destroy-shuffled", "Destroy in random order", faster_than(peers, 3)});

    suite.add({"get", "Get a component in random order", faster_than(peers, 1.5)});
    suite.add({"get-accessor", "Get through an accessor", faster_than(peers, 1)});

    suite.add({"add-sparse", "Add and remove a sparse component", faster_than(peers, 2)});
    suite.add({"add-table", "Add and remove a component beside 2", faster_than(peers, 3)});
    suite.add({"add-table-wide", "Add and remove a component beside 8", faster_than(peers, 3)});
    suite.add({"add-deferred", "Record and apply a deferred add", faster_than(peers, 4)});

#if defined(__GLIBC__)
    suite.add({.name = "memory",
               .summary = "Memory for 24 bytes of components",
               .target = at_most(40),
               .unit = Unit::bytes_an_entity,
               .sizes = {1'000'000},
               .sampling = Sampling::few});
#endif

    enter_entity_trials<Store, SparseBurning>(suite, troupe_itself);
    enter_table_trials<Store>(suite, troupe_itself);
});

} // namespace troupe::bench::entities
