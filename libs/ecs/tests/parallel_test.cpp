#include "fixtures.hpp"

#include <atomic>

namespace parallel_test {

using namespace fixtures;

/// A game's own executor, and the most unhelpful that is allowed. It notes each loop's length.
class BackwardsExecutor final : public Executor {
public:
    std::size_t concurrency() const override { return 4; }

    void run(std::size_t count, FunctionRef<void(std::size_t)> job) override {
        counts.push_back(count);
        while (count-- > 0) {
            job(count);
        }
    }

    std::vector<std::size_t> counts;
};

/// Runs systems that spawn, relate and destroy from parallel code, and describes the result.
std::string simulate(Executor& executor) {
    World world({.executor = &executor});
    world.spawn_each<Health, Position, Score>(400,
                                              [](std::size_t i, Health& health, Position&, Score&) {
                                                  health.points = static_cast<int>(i);
                                              });
    world.declare<Squad>();
    world.declare<Likes>();

    const auto breeders = world.query<Health>();
    world.add_system({.access = breeders.access()}, [&](World&, float) {
        const auto breed = [&](Entity parent, Health& health) {
            if (++health.points % 7 == 0) {
                const Entity child = world.spawn(Health{health.points / 2}, child_of(parent));
                const Entity twin = world.commands().spawn(Squad{child, {parent}});
                world.relate(parent, child, Likes{health.points});
                world.commands().set_parent(twin, parent);
            }
        };
        breeders.parallel_each(breed, 16);
    });

    const auto walkers = world.query<Position, Score>();
    world.add_system({.access = walkers.access()}, [&](World&, float) {
        const auto walk = [&](Entity entity, Position& position, Score& score) {
            position.x += static_cast<float>(++score.value);
            if (entity.index() % 5 == 0) {
                world.spawn(Position{position}, Score{});
            } else if ((entity.index() + score.value) % 29 == 0) {
                world.commands().destroy(entity);
            }
        };
        walkers.parallel_each(walk, 32);
    });

    std::string state;
    world.set_error_handler([&](const Error& error) { state += error.what(); });
    for (int frame = 0; frame < 6; ++frame) {
        world.step(1.0 / 60);
    }

    const auto note = [&](auto number) { state += std::to_string(number) + ' '; };
    world.query<Optional<const Health>, Optional<const Position>, Optional<const Squad>>().each(
        [&](Entity entity, const Health* health, const Position* position, const Squad* squad) {
            note(entity.bits());
            note(world.parent(entity).bits());
            note(world.target<Likes>(entity).bits());
            note(health != nullptr ? health->points : -1);
            note(position != nullptr ? position->x : -1);
            EXPECT_TRUE(squad == nullptr || world.parent(squad->leader) == world.parent(entity));
        });
    EXPECT_GT(world.query<Squad>().count(), 100U);
    return state;
}

TEST(ParallelCode, GivesTheSameHandlesOrderAndStateOnAnyExecutor) {
    const std::string expected = simulate(serial_executor());

    BackwardsExecutor backwards;
    EXPECT_TRUE(simulate(backwards) == expected);
    for (const std::size_t threads : {2, 8}) {
        ThreadPool pool(threads);
        EXPECT_TRUE(simulate(pool) == expected) << threads << " threads";
    }
}

class Parallel : public WorldTest {
protected:
    Parallel() { world.set_executor(&backwards); }

    void add_logger(const std::string& name, const Access& access, bool main_thread = false) {
        world.add_system({.name = name, .access = access, .main_thread = main_thread},
                         [=, this](World&, float) { log.push_back(name); });
    }

    BackwardsExecutor backwards;
};

TEST_F(Parallel, NeighboursRunTogetherUnlessOneWritesWhatTheOtherUses) {
    add_logger("a", Access().read<Position>().write<Health>());
    add_logger("b", Access().read<Position>().write<Score>());
    add_logger("c", Access().write<Position>());
    add_logger("d", Access().read<Health>());
    add_logger("alone", {});
    add_logger("e", Access().read<Health>());
    add_logger("pinned", Access().read<Health>(), true);

    world.step(0);
    EXPECT_EQ(log, (Log{"b", "a", "d", "c", "alone", "e", "pinned"}));
}

TEST_F(Parallel, AQueryIsSplitByItsGrainAloneAndVisitsEachRowOnce) {
    world.spawn_batch(250, Health{0});
    world.spawn_batch(10, Health{0}, Frozen{});
    const auto healths = world.query<Health>();

    healths.parallel_each([](Health& health) { ++health.points; }, 100);
    healths.parallel_each_table(
        [](std::span<Health> some) {
            for (Health& health : some) {
                health.points += 10;
            }
        },
        50);

    EXPECT_EQ(backwards.counts, (std::vector<std::size_t>{3, 6}));
    healths.each([](const Health& health) { ASSERT_EQ(health.points, 11); });
}

TEST_F(Parallel, ASpawnIsPendingAndThatHandleIsDeadAfterwards) {
    world.spawn(Health{});

    Entity pending;
    world.query<Health>().parallel_each([&](Health&) {
        pending = world.spawn(Health{1});
        world.set_metadata(pending, "self", pending);
    });

    EXPECT_TRUE(pending.pending());
    EXPECT_FALSE(world.alive(pending));
    const Entity real = world.query<Metadata>().first();
    EXPECT_EQ(world.metadata(real, "self")->as_entity(), real);
}

TEST_F(Parallel, UndeclaredAccessIsRefusedByName) {
    const Entity entity = world.spawn(Health{}, Position{});
    world.set_resource(Score{});

    const std::pair<std::function<void()>, std::string_view> cases[] = {
        {[&] { world.get_mut<Health>(entity); }, "\"Sneak\" writes Health"},
        {[&] { world.query<Health>().each([](Health&) {}); }, "writes Health"},
        {[&] { world.query<const Position>().each([](const Position&) {}); }, "reads Position"},
        {[&] { world.resource<Score>(); }, "or ask for a const fixtures::Score"},
        {[&] { world.random(); }, "Random in a component"},
        {[&] { world.query<Velocity>(); }, "World::declare"},
    };
    for (const auto& one : cases) {
        const SystemId sneak =
            world.add_system({.name = "Sneak", .access = Access().read<Health>()},
                             [&](World&, float) { one.first(); });
        EXPECT_TRUE(fails([&] { world.step(0); }, {one.second}));
        world.remove_system(sneak);
    }
}

TEST_F(Parallel, TheFirstFailureInRowOrderIsTheOneThrown) {
    world.spawn_batch(4, Health{});
    const auto throw_own_index = [&](Entity entity, Health&) {
        world.add<Frozen>(entity);
        throw Error("row " + std::to_string(entity.index()));
    };

    EXPECT_TRUE(fails([&] { world.query<Health>().parallel_each(throw_own_index, 1); }, {"row 0"}));
    EXPECT_FALSE(world.deferring());
    EXPECT_EQ(world.query<Frozen>().count(), 4U);
}

TEST_F(Parallel, AQueryMadeAtRunTimeSplitsItsRowsToo) {
    world.spawn_batch(10, Health{});

    world.query(Filter().write(type_of<Health>()))
        .parallel_each_rows([&](Rows rows) { world.spawn(Score{static_cast<int>(rows.size())}); },
                            4);

    std::vector<int> sizes;
    world.query<const Score>().each([&](const Score& size) { sizes.push_back(size.value); });
    EXPECT_EQ(sizes, (std::vector{4, 4, 2}));
}

TEST_F(Parallel, ASystemOfOneLoopDeclaresItsTermsAndGetsTheTime) {
    const Entity mover = world.spawn(Position{}, Velocity{8, 0}, Health{});
    world.set_resource(Score{2});

    world.add_parallel_system<Position, const Velocity>(
        {.access = Access().read<Score>()}, [&](float dt, Position& at, const Velocity& pace) {
            at.x += pace.x * dt * static_cast<float>(world.resource<const Score>().value);
        });
    world.add_parallel_system<const Health, Changed<Health>>(
        {}, [&](float, Entity entity, const Health&) { world.spawn(child_of(entity)); });
    world.step(0.25);
    world.step(0.25);

    EXPECT_EQ(world.get<Position>(mover).x, 8);
    EXPECT_EQ(world.children(mover).count(), 1U);

    world.add_parallel_system<const Health>(
        {}, [&](float, Entity entity, const Health&) { world.get_mut<Velocity>(entity); });
    EXPECT_TRUE(fails([&] { world.step(0); }, {"add write<fixtures::Velocity>()"}));
}

TEST_F(Parallel, PendingHandlesAreResolvedThroughASerializer) {
    const Entity walker = world.spawn(Health{});
    world.declare<Route>();

    world.query<Health>().parallel_each([&](Entity entity, Health&) {
        world.spawn(Route{});
        world.set(entity, Route{{world.spawn(Health{5})}});
    });

    ASSERT_EQ(world.get<Route>(walker).stops.size(), 1U);
    EXPECT_EQ(world.get<Health>(world.get<Route>(walker).stops[0]).points, 5);
    EXPECT_TRUE(mentions(take_reports(), {"serializer of Route", "leads nowhere"}));
    EXPECT_EQ(world.size(), 3U);
}

TEST(ParallelSpawns, PastTheLimitAreDroppedAndReported) {
    World world({.max_entities = 5});
    std::string report;
    world.set_error_handler([&](const Error& error) { report += error.what(); });

    world.spawn_batch(4, Health{});
    world.query<Health>().parallel_each([&](Health&) { world.spawn(); }, 1);

    EXPECT_EQ(world.size(), 5U);
    EXPECT_TRUE(mentions(report, {"3 entities", "limited to 5"}));
}

TEST(ThreadPools, RunEveryJobOnceEvenWhenJobsNest) {
    ThreadPool pool(4);
    std::vector<std::atomic<int>> runs(2500);

    for (int round = 0; round < 20; ++round) {
        pool.run(50, [&](std::size_t outer) {
            pool.run(50, [&](std::size_t inner) { ++runs[outer * 50 + inner]; });
        });
    }

    EXPECT_EQ(pool.concurrency(), 4U);
    EXPECT_TRUE(std::all_of(runs.begin(), runs.end(), [](auto& count) { return count == 20; }));
}

} // namespace parallel_test
