// EnTT in its fastest idioms: storages looked up once, owning groups wherever it iterates, and no
// group to keep up where it does not.

#include "trials/entities.hpp"
#include "trials/systems.hpp"
#include "trials/trees.hpp"

#include <entt/config/version.h>
#include <entt/entity/registry.hpp>

#include <functional>

namespace troupe::bench::entt_peer {

enum class Id : std::uint32_t {};

/// The default handle's 32 bits, divided so that it reaches 16 million entities.
struct IdTraits {
    using value_type = Id;
    using entity_type = std::uint32_t;
    using version_type = std::uint8_t;

    static constexpr entity_type entity_mask = 0xFFFFFF;
    static constexpr entity_type version_mask = 0xFF;
};

} // namespace troupe::bench::entt_peer

template <>
struct entt::entt_traits<troupe::bench::entt_peer::Id>
    : entt::basic_entt_traits<troupe::bench::entt_peer::IdTraits> {
    static constexpr std::size_t page_size = ENTT_SPARSE_PAGE;
};

namespace troupe::bench::entt_peer {

using Registry = entt::basic_registry<Id>;

template <class T>
using Storage = Registry::storage_for_type<T>;

void check_room(std::size_t most_entities) {
    if (most_entities >= IdTraits::entity_mask) {
        throw std::length_error("EnTT's 32-bit handles do not reach that many entities");
    }
}

template <class... Ts>
class Store {
public:
    using Handle = Id;

    explicit Store(std::size_t most_entities) : batch_(most_entities) { check_room(most_entities); }

    Id spawn(Ts... values) {
        const Id entity = registry_.create();
        (storage<Ts>().emplace(entity, values), ...);
        return entity;
    }

    void spawn_batch(std::size_t count, Ts... values) {
        const std::span<Id> spawned = std::span(batch_).first(count);
        registry_.storage<Id>().reserve(count);
        registry_.create(spawned.begin(), spawned.end());
        ((storage<Ts>().reserve(count),
          storage<Ts>().insert(spawned.begin(), spawned.end(), values)),
         ...);
    }

    void destroy(Id entity) { registry_.destroy(entity); }

    template <class T>
    const T& get(Id entity) {
        return registry_.get<T>(entity);
    }

    auto reader(const std::vector<Id>& entities) {
        return [&positions = storage<Position>(), order = entities.data()](
                   std::size_t at) -> const Position& { return positions.get(order[at]); };
    }

    void add(Id entity, Burning value) { burning_->emplace(entity, value); }

    template <class>
    void remove(Id entity) {
        burning_->erase(entity);
    }

    /// Only here is the storage made, since each one makes `destroy` slower.
    template <class>
    bool has(Id entity) {
        burning_ = &registry_.storage<Burning>();
        return burning_->contains(entity);
    }

    double weigh_all() {
        double sum = 0;
        registry_.view<Position, Velocity>().each(
            [&](const Position& at, const Velocity& pace) { sum += weigh(at, pace); });
        return sum;
    }

private:
    template <class T>
    Storage<T>& storage() {
        return std::get<Storage<T>&>(storages_);
    }

    Registry registry_;
    std::tuple<Storage<Ts>&...> storages_{registry_.storage<Ts>()...};
    Storage<Burning>* burning_ = nullptr;
    std::vector<Id> batch_;
};

class Simulation {
public:
    explicit Simulation(std::size_t most_entities) { check_room(most_entities); }

    Id spawn(std::size_t, Position position, Velocity velocity) {
        const Id entity = registry_.create();
        add(entity, position);
        add(entity, velocity);
        return entity;
    }

    template <class T>
    void add(Id entity, T value) {
        if constexpr (std::is_empty_v<T>) {
            registry_.emplace<T>(entity);
        } else {
            registry_.emplace<T>(entity, value);
        }
    }

    template <class... Ts, class Body>
    void add_system(Body body) {
        systems_.emplace_back(
            [matches = match<std::remove_const_t<Ts>...>(), body] { matches.each(body); });
    }

    void step() {
        for (const std::function<void()>& system : systems_) {
            system();
        }
    }

    template <class T, class Visit>
    void each(Visit visit) {
        registry_.view<T>().each(visit);
    }

private:
    template <class T>
    static constexpr bool is_motion = std::is_same_v<T, Position> || std::is_same_v<T, Velocity>;

    template <class Only>
    auto match() {
        return registry_.view<Only>();
    }

    /// A component can have one owner, and the busiest group has Position and Velocity.
    template <class First, class Second>
    auto match() {
        if constexpr (is_motion<Second> && !is_motion<First>) {
            return registry_.group<First>(entt::get<Second>);
        } else {
            return registry_.group<First, Second>();
        }
    }

    Registry registry_;
    std::vector<std::function<void()>> systems_;
};

/// EnTT has no hierarchy, so this is the usual one of linked siblings. While parents come before
/// their children, one sweep of the storages propagates, as over a sorted group. After a move it
/// walks the links, which takes a fraction of the time that sorting again does.
class Forest {
public:
    using Handle = Id;

    explicit Forest(std::size_t most_entities) { check_room(most_entities); }

    Id spawn(const Transform3D& local) {
        const Id node = registry_.create();
        locals_.emplace(node, local);
        matrices_.emplace(node);
        parents_.emplace(node);
        families_.emplace(node);
        return node;
    }

    Id spawn(const Transform3D& local, Id parent) {
        const Id node = spawn(local);
        link(node, parent);
        return node;
    }

    void set_parent(Id child, Id parent) {
        unlink(child);
        link(child, parent);
        parents_first_ = false;
    }

    void destroy(Id root) {
        for (Id child = families_.get(root).first_child; child != entt::null;) {
            destroy(std::exchange(child, families_.get(child).next));
        }
        registry_.destroy(root);
        parents_first_ = false;
    }

    void nudge_all() { registry_.view<Transform3D>().each(nudge); }

    void propagate() { parents_first_ ? sweep() : walk(); }

    glm::vec3 position(Id node) { return matrices_.get(node).position(); }
    std::size_t size() { return locals_.size(); }

private:
    struct Parent {
        Id node = entt::null;
    };

    struct Family {
        Id first_child = entt::null;
        Id last_child = entt::null;
        Id previous = entt::null;
        Id next = entt::null;
    };

    void link(Id child, Id parent) {
        Family& above = families_.get(parent);
        Family& own = families_.get(child);

        own.previous = std::exchange(above.last_child, child);
        own.next = entt::null;
        (own.previous == entt::null ? above.first_child : families_.get(own.previous).next) = child;
        parents_.get(child).node = parent;
    }

    void unlink(Id child) {
        Family& above = families_.get(parents_.get(child).node);
        const Family& own = families_.get(child);

        (own.previous == entt::null ? above.first_child : families_.get(own.previous).next) =
            own.next;
        (own.next == entt::null ? above.last_child : families_.get(own.next).previous) =
            own.previous;
    }

    void sweep() {
        auto local = locals_.rbegin();
        auto matrix = matrices_.rbegin();

        for (auto parent = parents_.rbegin(), end = parents_.rend(); parent != end;
             ++parent, ++local, ++matrix) {
            *matrix = parent->node == entt::null ? matrix_of(*local)
                                                 : matrices_.get(parent->node) * matrix_of(*local);
        }
    }

    /// A level at a time, which is the order in which the nodes lie in memory.
    void walk() {
        for (const auto [root, parent] : parents_.reach()) {
            if (parent.node != entt::null) {
                continue;
            }

            matrices_.get(root) = matrix_of(locals_.get(root));
            queue_.assign(1, root);
            for (std::size_t at = 0; at < queue_.size(); ++at) {
                const Matrix above = matrices_.get(queue_[at]);

                for (Id child = families_.get(queue_[at]).first_child; child != entt::null;) {
                    const Family& family = families_.get(child);
                    matrices_.get(child) = above * matrix_of(locals_.get(child));
                    if (family.first_child != entt::null) {
                        queue_.push_back(child);
                    }
                    child = family.next;
                }
            }
        }
    }

    Registry registry_;
    Storage<Transform3D>& locals_ = registry_.storage<Transform3D>();
    Storage<Matrix>& matrices_ = registry_.storage<Matrix>();
    Storage<Parent>& parents_ = registry_.storage<Parent>();
    Storage<Family>& families_ = registry_.storage<Family>();
    bool parents_first_ = true;
    std::vector<Id> queue_;
};

const Registration registration([](Suite& suite) {
    const std::string name = "EnTT";
    suite.peer_versions[name] = ENTT_VERSION;

    enter_entity_trials<Store>(suite, name);
    enter_iteration_trials<Simulation>(suite, name);
    suite.enter<Frame<Simulation>>("frame", name);
    enter_tree_trials<Forest>(suite, name);
});

} // namespace troupe::bench::entt_peer
