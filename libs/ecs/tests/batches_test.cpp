#include "allocations.hpp"
#include "fixtures.hpp"

namespace batches_test {

using namespace fixtures;

using Batches = WorldTest;
using Reserving = WorldTest;

TEST_F(Batches, SpawnCopiesAndListTheirHandles) {
    world.destroy_batch(spawn_many(10));

    Entities plain(3000);
    Entities mixed(3);
    world.spawn_batch(plain, Position{1, 2}, Title{"copy"});
    world.spawn_batch(mixed, Burning{4}, child_of(plain[0]));

    EXPECT_EQ(world.size(), 3003U);
    EXPECT_EQ((world.query<Position, Title>().entities()), plain);
    EXPECT_EQ(world.get<Position>(plain.back()), (Position{1, 2}));
    EXPECT_EQ(world.get<Title>(plain.back()).text, "copy");
    EXPECT_EQ(world.children(plain[0]).to_vector(), mixed);
    EXPECT_EQ(world.get<Burning>(mixed[2]).heat, 4);
}

TEST_F(Batches, AreInitialisedBeforeAnyObserverSeesThem) {
    int sum = 0;
    world.on_add<Health>([&](Entity, const Health& health) { sum += health.points; }).keep();

    world.spawn_each<Health, Position>(2000, [](std::size_t i, Health& health, Position&) {
        health.points += static_cast<int>(i) - 100;
    });
    EXPECT_EQ(sum, 1999 * 1000);

    sum = 0;
    world.spawn_each<Health, Burning>(3, [&](std::size_t, Entity entity, Health& health, Burning&) {
        health.points = world.expected(entity) ? 1 : 0;
    });
    EXPECT_EQ(sum, 3);
}

TEST_F(Batches, DeferWhatTheirCallbackChanges) {
    world.spawn_each<Health>(3, [&](std::size_t, Entity entity, Health&) {
        world.set(entity, Frozen{});
        world.spawn(Health{});
        EXPECT_FALSE(world.has<Frozen>(entity));
    });

    EXPECT_EQ(world.query<Frozen>().count(), 3U);
    EXPECT_EQ(world.size(), 6U);
}

TEST_F(Batches, AreThemselvesDeferredInAScope) {
    Entities spawned(2);
    {
        const DeferScope scope = world.defer();
        world.spawn_batch(spawned, Health{3});
        world.set_batch(spawned, Frozen{});
        EXPECT_EQ(world.size(), 0U);
    }
    EXPECT_EQ((world.query<Health, Frozen>().entities()), spawned);
}

TEST_F(Batches, SetRemoveAndDestroyListedEntities) {
    const Entities all = spawn_many(6);
    const std::span<const Entity> entities = all;

    world.set_batch(entities.first(4), Health{4}, Title{"shared"});
    world.remove_batch<Health>(entities.subspan(2));
    world.destroy_batch(Entities{all[0], all[5], all[0]});

    EXPECT_EQ(world.query<Health>().entities(), Entities{all[1]});
    EXPECT_EQ(world.get<Title>(all[3]).text, "shared");
    EXPECT_EQ(world.size(), 4U);
}

TEST_F(Batches, MayTakeTheirListFromAComponentThatTheyDestroy) {
    const Entity leader = world.spawn(Squad{});
    world.get_mut<Squad>(leader).members = {leader, world.spawn(), world.spawn()};

    world.destroy_batch(world.get<Squad>(leader).members);
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Batches, SetNothingIfAnyEntityIsDead) {
    const Entities entities = spawn_many(3);
    world.destroy(entities[2]);

    EXPECT_TRUE(fails([&] { world.set_batch(entities, Health{}); }, {"2v1", "Health"}));
    EXPECT_TRUE(world.query<Health>().empty());
}

TEST_F(Batches, ActOnAllThatAQueryMatches) {
    world.spawn_batch(3, Health{});
    world.spawn_batch(2, Health{}, Frozen{});

    world.query<Health, Without<Frozen>>().set_all(Burning{1});
    world.query<Burning>().remove_all<Health>();
    world.query<Health>().destroy_all();

    EXPECT_EQ(world.size(), 3U);
    EXPECT_EQ(world.query<Burning>().count(), 3U);
}

TEST_F(Reserving, MakesFramesOfSpawnsAndDestroysAllocateNothing) {
    constexpr std::size_t most = 2000;
    ThreadPool pool(2);
    world.set_executor(&pool);
    world.reserve<Position, Velocity, Score, Burning, ChildOf, Likes>(most);
    world.reserve<Position, Velocity, Score, Burning, ChildOf, Likes, Frozen>(most);
    world.reserve<Health>(2 * most + 1);
    world.reserve_commands(most * 400);

    const Entity root = world.spawn(Health{});
    int additions = 0;
    world.on_add<Burning>([&](Entity) { ++additions; }).keep();

    // Each frame is busier than the last, so whatever grows with use would have to allocate.
    std::size_t wave = 2;
    const auto movers = world.query<Position, const Velocity>();
    world.add_system({.access = movers.access()}, [&](World&, float) {
        movers.parallel_each([](Position& at, const Velocity& speed) { at.x += speed.x; });
    });
    world.add_system({}, [&](World&, float) {
        world.query<Frozen>().destroy_all();
        world.query<Health, Without<Position>>().each([&](Entity entity, Health&) {
            if (entity != root) {
                world.commands().destroy(entity);
            }
        });
        movers.each([&](Entity entity, Position&, const Velocity&) { world.add<Frozen>(entity); });

        world.spawn_batch(wave, Health{});
        for (std::size_t i = 0; i < wave; ++i) {
            world.spawn(Position{}, Velocity{}, Score{}, Burning{}, child_of(root),
                        Link<Likes>{root});
        }
    });
    for (int frame = 0; frame < 3; ++frame) {
        world.step(1.0 / 60);
    }

    const std::uint64_t before = allocations::count();
    for (; wave <= most / 2; wave *= 2) {
        world.step(1.0 / 60);
    }

    EXPECT_EQ(allocations::count(), before);
    EXPECT_EQ(additions, 3 * 2 + 1022);
    world.set_executor(nullptr);
}

TEST_F(Reserving, IsWhatMakesTheDifference) {
    world.spawn(Position{});
    const std::uint64_t unreserved = allocations::count();
    world.spawn_batch(100, Position{});
    EXPECT_GT(allocations::count(), unreserved);

    world.reserve<Position>(5000);
    const std::uint64_t reserved = allocations::count();
    while (world.size() < 5000) {
        world.spawn(Position{});
    }
    EXPECT_EQ(allocations::count(), reserved);
}

TEST_F(Reserving, IsRefusedWhereItWouldMoveRowsUnderAReader) {
    const DeferScope scope = world.defer();
    EXPECT_TRUE(fails([&] { world.reserve<Position>(10); }, {"reserve", "World::call"}));
}

} // namespace batches_test
