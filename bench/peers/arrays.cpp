// What a game would write by hand for exactly these workloads: no hooks, no checks, no tracking of
// changes, and every set of components known in advance. It is a floor, not a library.

#include "trials/entities.hpp"
#include "trials/systems.hpp"
#include "trials/trees.hpp"

#include <functional>
#include <new>
#include <tuple>

namespace troupe::bench::arrays {

template <class T>
struct OnCacheLines {
    using value_type = T;
    static constexpr std::align_val_t line{64};

    T* allocate(std::size_t count) {
        return static_cast<T*>(operator new(count * sizeof(T), line));
    }
    void deallocate(T* values, std::size_t) { operator delete(values, line); }
    bool operator==(const OnCacheLines&) const = default;
};

template <class T>
using Array = std::vector<T, OnCacheLines<T>>;

template <class... Ts>
struct Table {
    std::vector<std::uint32_t> owners;
    std::tuple<std::vector<Ts>...> columns;

    template <class T>
    std::vector<T>& column() {
        return std::get<std::vector<T>>(columns);
    }

    std::uint32_t append(std::uint32_t owner, const Ts&... values) {
        owners.push_back(owner);
        (column<Ts>().push_back(values), ...);
        return static_cast<std::uint32_t>(owners.size() - 1);
    }

    /// Fills the row with the last, and returns that one's owner.
    std::uint32_t erase(std::uint32_t row) {
        const std::uint32_t moved = owners[row] = owners.back();
        owners.pop_back();
        ((column<Ts>()[row] = column<Ts>().back(), column<Ts>().pop_back()), ...);
        return moved;
    }
};

/// Two tables, with and without a Shield, and a sparse set for Burning.
template <class... Ts>
class Store {
public:
    using Handle = std::uint32_t;

    explicit Store(std::size_t most_entities) : burning_rows_(most_entities, absent) {}

    Handle spawn(Ts... values) {
        const auto entity = static_cast<Handle>(records_.size());
        records_.push_back({plain_.append(entity, values...), 0, 0});
        return entity;
    }

    /// Only into an empty store.
    void spawn_batch(std::size_t count, Ts... values) {
        (plain_.template column<Ts>().assign(count, values), ...);
        plain_.owners.resize(count);
        records_.resize(count);

        for (std::uint32_t entity = 0; entity < count; ++entity) {
            plain_.owners[entity] = entity;
            records_[entity] = {entity, 0, 0};
        }
    }

    /// The dead form a list through their records.
    void destroy(Handle entity) {
        Record& record = records_[entity];
        vacate(plain_, record.row);
        record.row = std::exchange(last_freed_, entity);
        ++record.generation;
    }

    template <class T>
    const T& get(Handle entity) {
        const Record& record = records_[entity];
        if constexpr (std::is_same_v<T, Burning>) {
            return burning_.template column<T>()[burning_rows_[entity]];
        } else if constexpr (std::is_same_v<T, Shield>) {
            return shielded_.template column<T>()[record.row];
        } else {
            return (record.shielded != 0 ? shielded_.template column<T>()
                                         : plain_.template column<T>())[record.row];
        }
    }

    auto reader(const std::vector<Handle>& entities) {
        return [positions = plain_.template column<Position>().data(), records = records_.data(),
                order = entities.data()](std::size_t at) -> const Position& {
            return positions[records[order[at]].row];
        };
    }

    void add(Handle entity, Burning value) {
        burning_rows_[entity] = burning_.append(entity, value);
    }

    void add(Handle entity, Shield value) { move(entity, plain_, shielded_, value); }

    template <class T>
    void remove(Handle entity) {
        if constexpr (std::is_same_v<T, Burning>) {
            const std::uint32_t row = burning_rows_[entity];
            burning_rows_[burning_.erase(row)] = row;
            burning_rows_[entity] = absent;
        } else {
            move(entity, shielded_, plain_);
        }
    }

    template <class T>
    bool has(Handle entity) {
        return std::is_same_v<T, Burning> ? burning_rows_[entity] != absent
                                          : records_[entity].shielded != 0;
    }

    void add_deferred(const std::vector<Handle>& entities, Shield value) {
        for (const Handle entity : entities) {
            queue_.emplace_back(entity, value);
        }
        for (const auto& [entity, queued] : queue_) {
            add(entity, queued);
        }
        queue_.clear();
    }

    double weigh_all() {
        double sum = 0;
        for (std::size_t row = 0; row < plain_.owners.size(); ++row) {
            sum += weigh(plain_.template column<Position>()[row],
                         plain_.template column<Velocity>()[row]);
        }
        return sum;
    }

private:
    static constexpr std::uint32_t absent = ~0U;

    struct Record {
        std::uint32_t row;
        std::uint16_t generation;
        std::uint16_t shielded; ///< Not a bool, so that a record has no padding.
    };

    template <class From>
    void vacate(From& table, std::uint32_t row) {
        records_[table.erase(row)].row = row;
    }

    template <class From, class To, class... Added>
    void move(Handle entity, From& from, To& to, Added... added) {
        Record& record = records_[entity];
        const std::uint32_t row =
            to.append(entity, from.template column<Ts>()[record.row]..., added...);

        vacate(from, record.row);
        record.row = row;
        record.shielded = sizeof...(Added);
    }

    std::vector<Record> records_;
    std::uint32_t last_freed_ = absent;
    Table<Ts...> plain_;
    Table<Ts..., Shield> shielded_;
    Table<Burning> burning_;
    std::vector<std::uint32_t> burning_rows_;
    std::vector<std::pair<Handle, Shield>> queue_;
};

/// A set of arrays for each kind of entity. Those of the components that it lacks are empty.
class Simulation {
public:
    explicit Simulation(std::size_t) {}

    std::size_t spawn(std::size_t kind, Position position, Velocity velocity) {
        kinds_.resize(std::max(kinds_.size(), kind + 1));
        add(kind, position);
        add(kind, velocity);
        return kind;
    }

    template <class T>
    void add(std::size_t kind, T value) {
        if constexpr (!std::is_empty_v<T>) {
            array<T>(kinds_[kind]).push_back(value);
        }
    }

    template <class... Ts, class Body>
    void add_system(Body body) {
        systems_.emplace_back([this, body] { each<Ts...>(body); });
    }

    void step() {
        for (const std::function<void()>& system : systems_) {
            system();
        }
    }

    template <class... Ts, class Visit>
    void each(Visit visit) {
        for (Kind& kind : kinds_) {
            loop(visit, std::min({array<Ts>(kind).size()...}), array<Ts>(kind).data()...);
        }
    }

private:
    using Kind = std::tuple<Array<Position>, Array<Velocity>, Array<Acceleration>, Array<Health>,
                            Array<Poison>, Array<Spin>, Array<Sprite>>;

    template <class T>
    static Array<std::remove_const_t<T>>& array(Kind& kind) {
        return std::get<Array<std::remove_const_t<T>>>(kind);
    }

    template <class Visit, class... Ts>
    static void loop(Visit& visit, std::size_t size, Ts* __restrict... values) {
        for (std::size_t row = 0; row < size; ++row) {
            visit(values[row]...);
        }
    }

    std::vector<Kind> kinds_;
    std::vector<std::function<void()>> systems_;
};

/// Nodes know only their parents, so it cannot destroy a tree by its root.
class Forest {
public:
    using Handle = std::uint32_t;

    explicit Forest(std::size_t) {}

    Handle spawn(const Transform3D& local, Handle parent = none) {
        locals_.push_back(local);
        parents_.push_back(parent);
        matrices_.emplace_back();
        return static_cast<Handle>(locals_.size() - 1);
    }

    void set_parent(Handle child, Handle parent) {
        parents_[child] = parent;
        parents_first_ = false;
    }

    void nudge_all() { std::ranges::for_each(locals_, nudge); }

    void propagate() {
        if (parents_first_) {
            for (Handle node = 0; node < size(); ++node) {
                compose(node);
            }
            return;
        }

        composed_.assign(size(), 0);
        for (Handle node = 0; node < size(); ++node) {
            compose_after_parent(node);
        }
    }

    glm::vec3 position(Handle node) { return matrices_[node].position(); }
    std::size_t size() { return locals_.size(); }

private:
    static constexpr Handle none = ~0U;

    void compose(Handle node) {
        const Matrix local = matrix_of(locals_[node]);
        matrices_[node] = parents_[node] == none ? local : matrices_[parents_[node]] * local;
    }

    void compose_after_parent(Handle node) {
        if (std::exchange(composed_[node], 1) == 0) {
            if (parents_[node] != none && composed_[parents_[node]] == 0) {
                compose_after_parent(parents_[node]);
            }
            compose(node);
        }
    }

    std::vector<Transform3D> locals_;
    std::vector<Handle> parents_;
    std::vector<Matrix> matrices_;
    bool parents_first_ = true;
    std::vector<std::uint16_t> composed_;
};

const Registration registration([](Suite& suite) {
    enter_entity_trials<Store>(suite, plain_arrays);
    enter_table_trials<Store>(suite, plain_arrays);
    enter_iteration_trials<Simulation>(suite, plain_arrays);
    suite.enter<Frame<Simulation>>("frame", plain_arrays);
    enter_tree_trials<Forest>(suite, plain_arrays);
});

} // namespace troupe::bench::arrays
