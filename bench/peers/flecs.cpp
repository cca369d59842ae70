// flecs in its fastest idioms: entities are made in their final table, ids are looked up once,
// queries are cached, sparse components do not fragment tables, and hierarchies use `Parent`.

#include "trials/entities.hpp"
#include "trials/systems.hpp"
#include "trials/trees.hpp"

#include <flecs.h>

#include <algorithm>
#include <functional>

namespace troupe::bench::flecs_peer {

/// A table's columns follow the order of their ids, which is the order of registration.
template <class... Ts>
ecs_table_t* table_of(flecs::world& world) {
    ecs_table_t* table = nullptr;
    ((table = ecs_table_add_id(world, table, world.component<Ts>())), ...);
    return table;
}

template <class T>
T* cell(ecs_table_t* table, int column, int row) {
    return static_cast<T*>(ecs_table_get_column(table, column, row));
}

template <class... Ts>
class Store {
public:
    using Handle = flecs::entity_t;

    explicit Store(std::size_t) {}

    Handle spawn(Ts... values) {
        const Handle entity = ecs_new_w_table(world_, table_);
        const int row = ecs_table_count(table_) - 1;

        int column = 0;
        ((*cell<Ts>(table_, column++, row) = values), ...);
        return entity;
    }

    void spawn_batch(std::size_t count, Ts... values) {
        const int first = ecs_table_count(table_);
        ecs_bulk_desc_t batch{};
        batch.count = static_cast<int>(count);
        batch.table = table_;
        ecs_bulk_init(world_, &batch);

        int column = 0;
        (std::fill_n(cell<Ts>(table_, column++, first), count, values), ...);
    }

    void destroy(Handle entity) { ecs_delete(world_, entity); }

    template <class T>
    const T& get(Handle entity) {
        return flecs::entity(world_, entity).get<T>();
    }

    /// flecs's accessor is a reference for each entity.
    auto reader(const std::vector<Handle>& entities) {
        for (const Handle entity : std::span(entities).subspan(references_.size())) {
            references_.push_back(flecs::entity(world_, entity).get_ref<Position>());
        }
        return [references = references_.data()](std::size_t at) -> const Position& {
            return *references[at].get();
        };
    }

    template <class T>
    void add(Handle entity, T value) {
        *static_cast<T*>(ecs_ensure_id(world_, entity, id_of<T>(), sizeof(T))) = value;
    }

    template <class T>
    void remove(Handle entity) {
        ecs_remove_id(world_, entity, id_of<T>());
    }

    template <class T>
    bool has(Handle entity) {
        return ecs_has_id(world_, entity, id_of<T>());
    }

    void add_deferred(const std::vector<Handle>& entities, Shield value) {
        world_.defer_begin();
        for (const Handle entity : entities) {
            ecs_set_id(world_, entity, shield_, sizeof(value), &value);
        }
        world_.defer_end();
    }

    double weigh_all() {
        double sum = 0;
        world_.each([&](const Position& at, const Velocity& pace) { sum += weigh(at, pace); });
        return sum;
    }

private:
    template <class T>
    flecs::id_t id_of() const {
        return std::is_same_v<T, Burning> ? burning_ : shield_;
    }

    flecs::world world_;
    ecs_table_t* table_ = table_of<Ts...>(world_);
    flecs::id_t shield_ = world_.component<Shield>();
    flecs::id_t burning_ = world_.component<Burning>().add(flecs::DontFragment);
    std::vector<flecs::ref<Position>> references_;
};

/// Bare cached queries, which cost less than systems in a pipeline.
class Simulation {
public:
    explicit Simulation(std::size_t) {}

    flecs::entity spawn(std::size_t, Position position, Velocity velocity) {
        return world_.entity().set(position).set(velocity);
    }

    template <class T>
    void add(flecs::entity entity, T value) {
        if constexpr (std::is_empty_v<T>) {
            entity.add<T>();
        } else {
            entity.set(value);
        }
    }

    template <class... Ts, class Body>
    void add_system(Body body) {
        systems_.emplace_back(
            [query = world_.query_builder<Ts...>().cached().build(), body] { query.each(body); });
    }

    void step() {
        for (const std::function<void()>& system : systems_) {
            system();
        }
    }

    template <class T, class Visit>
    void each(Visit visit) {
        world_.each(std::move(visit));
    }

private:
    flecs::world world_;
    std::vector<std::function<void()>> systems_;
};

/// Children lie in a table for each depth, and siblings share one look-up of their parent's matrix.
class Forest {
public:
    using Handle = flecs::entity_t;

    explicit Forest(std::size_t) {}

    Handle spawn(const Transform3D& local) {
        return place(ecs_new_w_table(world_, root_table_), local);
    }

    /// A child starts in the table of its depth, and gains both components in one move.
    Handle spawn(const Transform3D& local, Handle parent) {
        const Handle node = ecs_new_w_parent(world_, parent, nullptr);
        ecs_record_t* const record = ecs_record_find(world_, node);
        ecs_table_t* const table =
            ecs_table_add_id(world_, ecs_table_add_id(world_, record->table, local_), matrix_);

        ecs_commit(world_, node, record, table, ecs_table_get_type(root_table_), nullptr);
        return place(node, local);
    }

    void set_parent(Handle child, Handle parent) {
        flecs::entity(world_, child).set(flecs::Parent{parent});
    }

    void destroy(Handle root) { ecs_delete(world_, root); }

    void nudge_all() {
        world_.each([](Transform3D& local) { nudge(local); });
    }

    void propagate() {
        roots_.each([](const Transform3D& local, Matrix& matrix) { matrix = matrix_of(local); });

        Handle last_parent = 0;
        const Matrix* above = nullptr;
        children_.each([&](const Transform3D& local, const flecs::Parent& parent, Matrix& matrix) {
            if (parent.value != last_parent) {
                last_parent = parent.value;
                above = static_cast<const Matrix*>(ecs_get_id(world_, last_parent, matrix_));
            }
            matrix = *above * matrix_of(local);
        });
    }

    glm::vec3 position(Handle node) { return flecs::entity(world_, node).get<Matrix>().position(); }
    std::size_t size() { return world_.count<Transform3D>(); }

private:
    Handle place(Handle node, const Transform3D& local) {
        *static_cast<Transform3D*>(ecs_get_mut_id(world_, node, local_)) = local;
        return node;
    }

    flecs::world world_;
    flecs::id_t local_ = world_.component<Transform3D>();
    flecs::id_t matrix_ = world_.component<Matrix>();
    ecs_table_t* root_table_ = table_of<Transform3D, Matrix>(world_);

    flecs::query<const Transform3D, Matrix> roots_ =
        world_.query_builder<const Transform3D, Matrix>().without<flecs::Parent>().cached().build();
    flecs::query<const Transform3D, const flecs::Parent, Matrix> children_ =
        world_.query_builder<const Transform3D, const flecs::Parent, Matrix>()
            .group_by(flecs::ParentDepth)
            .query_flags(EcsQueryGroupByOrdered)
            .build();
};

const Registration registration([](Suite& suite) {
    const std::string name = "flecs";
    suite.peer_versions[name] = FLECS_VERSION;

    enter_entity_trials<Store>(suite, name);
    enter_table_trials<Store>(suite, name);
    enter_iteration_trials<Simulation>(suite, name);
    suite.enter<Frame<Simulation>>("frame", name);
    enter_tree_trials<Forest>(suite, name);
});

} // namespace troupe::bench::flecs_peer
