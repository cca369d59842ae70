#pragma once

// Spawning, destroying, reading and editing single entities. Each trial is written once, over a
// `Store<Ts...>` that a contestant supplies for entities that start with the components Ts:
//
//     explicit Store(std::size_t most_entities);
//     Handle spawn(Ts...);
//     void spawn_batch(std::size_t count, Ts...);
//     void destroy(Handle);
//     const T& get<T>(Handle);                  the everyday call
//     auto reader(const std::vector<Handle>&);  gives read(i), the Position of the ith
//     void add(Handle, T);  void remove<T>(Handle);  bool has<T>(Handle);
//     void add_deferred(const std::vector<Handle>&, T);
//     double weigh_all();

#include "harness/heap.hpp"
#include "harness/suite.hpp"
#include "workloads/material.hpp"

#include <algorithm>
#include <span>

namespace troupe::bench {

/// How many entities a run leaves alone, so that its checksum has something to weigh.
inline constexpr std::size_t bystanders = 100;

/// What is added and removed, as a table component and as a sparse one.
struct Shield {
    float strength;
};

struct Burning {
    float strength;
};

template <int number>
struct Ballast {
    std::array<float, 4> values;
};

template <template <class...> class Store>
using Narrow = Store<Position, Velocity>;

template <template <class...> class Store>
using Wide = Store<Position, Velocity, Ballast<0>, Ballast<1>, Ballast<2>, Ballast<3>, Ballast<4>,
                   Ballast<5>>;

template <template <class...> class Store, class... Others>
auto spawn_mover(Store<Position, Velocity, Others...>& store, std::size_t number) {
    return store.spawn(position_of(number), cruising, Others{}...);
}

template <class Store>
std::vector<typename Store::Handle> spawn_movers(Store& store, std::size_t count) {
    std::vector<typename Store::Handle> handles;
    handles.reserve(count);
    for (std::size_t number = 0; number < count; ++number) {
        handles.push_back(spawn_mover(store, number));
    }
    return handles;
}

/// Into an empty world that has reserved nothing.
template <class Store>
class Spawn : public Trial {
public:
    explicit Spawn(std::size_t count) : size(count) {}

    void prepare() override { store.emplace(size); }

    void run() override {
        Store& world = *store;
        for (std::size_t number = 0, count = size; number < count; ++number) {
            spawn_mover(world, number);
        }
    }

    std::optional<double> checksum() override { return store->weigh_all(); }

protected:
    std::size_t size;
    std::optional<Store> store;
};

template <class Store>
class SpawnBatch final : public Spawn<Store> {
public:
    using Spawn<Store>::Spawn;

    void run() override { this->store->spawn_batch(this->size, position_of(1), cruising); }
};

#if defined(__GLIBC__)
/// What spawning adds to an empty world.
template <class Store>
class Footprint final : public Spawn<Store> {
public:
    using Spawn<Store>::Spawn;

    void run() override {
        const std::size_t before = bytes_held();
        Spawn<Store>::run();
        bytes_ = bytes_held() - before;
    }

    std::optional<double> reading() const override {
        return static_cast<double>(bytes_) / static_cast<double>(this->size);
    }

private:
    std::size_t bytes_ = 0;
};
#endif

enum class Order : std::uint8_t { as_spawned, random };

template <class Store>
class Destroy final : public Trial {
public:
    Destroy(std::size_t size, Order order) : size_(size), order_(order) {}

    void prepare() override {
        doomed_ = spawn_movers(store_.emplace(size_ + bystanders), size_ + bystanders);
        if (order_ == Order::random) {
            doomed_ = shuffled(std::move(doomed_));
        }
        doomed_.resize(size_);
    }

    void run() override {
        Store& store = *store_;
        for (const auto handle : doomed_) {
            store.destroy(handle);
        }
    }

    std::optional<double> checksum() override { return store_->weigh_all(); }

private:
    std::size_t size_;
    Order order_;
    std::optional<Store> store_;
    std::vector<typename Store::Handle> doomed_;
};

template <class Store>
class Get : public Trial {
public:
    explicit Get(std::size_t size) : store(size), order(shuffled(spawn_movers(store, size))) {}

    void run() override {
        std::uint32_t folded = 0;
        for (const auto handle : order) {
            folded = fold(folded, store.template get<Position>(handle));
        }
        sum = folded;
    }

    std::optional<double> checksum() override { return sum; }

protected:
    Store store;
    std::vector<typename Store::Handle> order;
    std::uint32_t sum = 0;
};

template <class Store>
class GetByAccessor final : public Get<Store> {
public:
    using Get<Store>::Get;

    /// Whatever a contestant keeps for each entity is made off the clock.
    void prepare() override { this->store.reader(this->order); }

    void run() override {
        auto read = this->store.reader(this->order);

        std::uint32_t folded = 0;
        for (std::size_t at = 0, count = this->order.size(); at < count; ++at) {
            folded = fold(folded, read(at));
        }
        this->sum = folded;
    }
};

/// Adds to every entity, and then removes from all but the bystanders.
template <class Store, class Added>
class AddAndRemove : public Trial {
public:
    explicit AddAndRemove(std::size_t size) : store(size), handles(spawn_movers(store, size)) {}

    void prepare() override {
        for (const auto handle : handles) {
            if (store.template has<Added>(handle)) {
                store.template remove<Added>(handle);
            }
        }
    }

    void run() override {
        for (const auto handle : handles) {
            store.add(handle, Added{3});
        }
        for (const auto handle : std::span(handles).subspan(bystanders)) {
            store.template remove<Added>(handle);
        }
    }

    std::optional<double> checksum() override {
        std::uint32_t folded = 0;
        for (const auto handle : handles) {
            folded = fold(folded, store.template get<Position>(handle));
            if (store.template has<Added>(handle)) {
                folded += static_cast<std::uint32_t>(store.template get<Added>(handle).strength);
            }
        }
        return folded;
    }

protected:
    Store store;
    std::vector<typename Store::Handle> handles;
};

template <class Store>
class AddDeferred final : public AddAndRemove<Store, Shield> {
public:
    using AddAndRemove<Store, Shield>::AddAndRemove;

    void run() override { this->store.add_deferred(this->handles, Shield{3}); }
};

/// `Sparse` is `Burning`, unless the contestant's sparse components must say so themselves.
template <template <class...> class Store, class Sparse = Burning>
void enter_entity_trials(Suite& suite, const std::string& name) {
    suite.enter<Spawn<Narrow<Store>>>("spawn", name);
    suite.enter<SpawnBatch<Narrow<Store>>>("spawn-batch", name);
    suite.enter<Destroy<Narrow<Store>>>("destroy", name, Order::as_spawned);
    suite.enter<Destroy<Narrow<Store>>>("destroy-shuffled", name, Order::random);
    suite.enter<Get<Narrow<Store>>>("get", name);
    suite.enter<GetByAccessor<Narrow<Store>>>("get-accessor", name);
    suite.enter<AddAndRemove<Narrow<Store>, Sparse>>("add-sparse", name);
#if defined(__GLIBC__)
    suite.enter<Footprint<Narrow<Store>>>("memory", name);
#endif
}

/// For those that keep entities in tables.
template <template <class...> class Store>
void enter_table_trials(Suite& suite, const std::string& name) {
    suite.enter<AddAndRemove<Narrow<Store>, Shield>>("add-table", name);
    suite.enter<AddAndRemove<Wide<Store>, Shield>>("add-table-wide", name);
    suite.enter<AddDeferred<Narrow<Store>>>("add-deferred", name);
}

} // namespace troupe::bench
