// Troupe's queries on their own, and as the systems of a frame.

#include "trials/systems.hpp"

#include "workloads/sized_world.hpp"

namespace troupe::bench::systems {

class Population {
public:
    explicit Population(std::size_t most_entities) : world(room_for(most_entities)) {}

    Entity spawn(std::size_t, Position position, Velocity velocity) {
        return world.spawn(position, velocity);
    }

    template <class T>
    void add(Entity entity, T value) {
        world.set(entity, value);
    }

    template <class T, class Visit>
    void each(Visit visit) {
        world.query<const T>().each(visit);
    }

protected:
    World world;
};

class OneQuery : public Population {
public:
    using Population::Population;

    template <class... Ts, class Body>
    void add_system(Body body) {
        system_ = [query = world.query<Ts...>(), body] { query.each(body); };
    }

    void step() { system_(); }

private:
    std::function<void()> system_;
};

/// A whole `World::step`, with the schedule and its declared access.
template <std::size_t threads>
class Scheduled : public Population {
public:
    explicit Scheduled(std::size_t most_entities) : Population(most_entities) {
        if constexpr (threads > 1) {
            world.set_executor(&pool_.emplace(threads));
        }
    }

    ~Scheduled() { world.set_executor(nullptr); }

    template <class... Ts, class Body>
    void add_system(Body body) {
        const Query<Ts...> query = world.query<Ts...>();
        world.add_system({.access = query.access()}, [query, body](World&, float) {
            if constexpr (threads > 1) {
                query.parallel_each(body);
            } else {
                query.each(body);
            }
        });
    }

    void step() { world.step(time_step); }

private:
    std::optional<ThreadPool> pool_;
};

const Registration registration([](Suite& suite) {
    suite.add({"iterate", "Add velocity to position", within(1.05, plain_arrays)});
    suite.add({.name = "iterate-tables",
               .summary = "Add velocity to position in 256 tables",
               .target = faster_than(peers, 2),
               .large_target = within(1.1, plain_arrays)});
    enter_iteration_trials<OneQuery>(suite, troupe_itself);

    suite.add({"frame", "Run 7 systems over 32 sets of components", within(1.05, plain_arrays)});
    suite.enter<Frame<Scheduled<1>>>("frame", troupe_itself);

    suite.add({.name = "frame-threads",
               .summary = "Run the 7 systems on 2 threads",
               .target = faster_than("1 thread", 1.6),
               .sizes = {1'000'000},
               .threaded = true});
    suite.enter<Frame<Scheduled<2>>>("frame-threads", troupe_itself);
    suite.enter<Frame<Scheduled<1>>>("frame-threads", "1 thread");
});

} // namespace troupe::bench::systems
