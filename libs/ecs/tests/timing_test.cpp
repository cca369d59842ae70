#include "fixtures.hpp"

#include <memory>

namespace timing_test {

using namespace fixtures;

using DeferredScopes = WorldTest;
using Queue = WorldTest;

TEST_F(DeferredScopes, ApplyWhenTheOutermostEnds) {
    const Entity entity = world.spawn(Health{1});
    Entity spawned;
    {
        const DeferScope outer = world.defer();
        {
            const DeferScope inner = world.defer();
            world.set(entity, Health{2});
            spawned = world.spawn(Health{3});
            world.set(spawned, Frozen{});
        }
        EXPECT_EQ(world.get<Health>(entity).points, 1);
        EXPECT_FALSE(world.alive(spawned));
        EXPECT_TRUE(fails([&] { world.get<Health>(spawned); }, {"has not applied yet"}));
    }

    EXPECT_EQ(world.get<Health>(entity).points, 2);
    EXPECT_TRUE((world.has<Health, Frozen>(spawned)));
}

TEST_F(DeferredScopes, EndAsTheSameChangesWouldHaveAtOnce) {
    const Entity kept = world.spawn(Health{1});
    const Entity lost = world.spawn(Health{1});
    {
        const DeferScope scope = world.defer();
        world.remove<Health>(kept);
        world.set(kept, Health{2});
        world.set(lost, Health{2});
        world.remove<Health>(lost);
    }

    EXPECT_EQ(world.get<Health>(kept).points, 2);
    EXPECT_FALSE(world.has<Health>(lost));
}

TEST_F(DeferredScopes, AreOpenDuringIteration) {
    world.spawn_batch(100, Health{1});

    int visits = 0;
    world.query<Health>().each([&](Entity entity, Health& health) {
        world.destroy(entity);
        world.spawn(Health{2});
        visits += health.points;
    });

    EXPECT_EQ(visits, 100);
    EXPECT_EQ(world.size(), 100U);
}

TEST_F(DeferredScopes, SkipAndReportAChangeThatFailsAndApplyTheRest) {
    const Entity parent = world.spawn(Name{"Cart"});
    Entity orphan;
    {
        const DeferScope scope = world.defer();
        world.destroy(parent);
        orphan = world.spawn(child_of(parent));
        world.set(orphan, Health{});
        world.spawn(Frozen{});
    }

    EXPECT_TRUE(mentions(take_reports(), {"a child of entity 0v1", "not alive"}));
    EXPECT_FALSE(world.expected(orphan));
    EXPECT_EQ(world.query<Frozen>().count(), 1U);
    EXPECT_EQ(world.room(), world.max_entities() - 1);
}

TEST_F(DeferredScopes, LeaveNoChildUnderAParentDestroyedInTheSameBatch) {
    const Entity parent = world.spawn();
    {
        const DeferScope scope = world.defer();
        world.set_parent(world.spawn(), parent);
        world.destroy(parent);
    }
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(DeferredScopes, RunACallInItsTurnWithChangesImmediate) {
    const Entity entity = world.spawn();
    {
        const DeferScope scope = world.defer();
        world.set(entity, Health{1});
        world.call([entity](World& later) {
            later.set(entity, Health{later.get<Health>(entity).points + 1});
            later.set(entity, Score{later.get<Health>(entity).points});
        });
        world.remove<Health>(entity);
    }

    EXPECT_EQ(world.get<Score>(entity).value, 2);
    EXPECT_FALSE(world.has<Health>(entity));
}

TEST_F(DeferredScopes, MustBeBalanced) {
    EXPECT_TRUE(fails([&] { world.end_defer(); }, {"no begin_defer"}));

    world.add_system({.name = "Careless"}, [](World& own, float) {
        own.begin_defer();
        own.spawn();
    });
    world.step(0);

    EXPECT_TRUE(mentions(take_reports(), {"Careless", "left a deferred scope open"}));
    EXPECT_FALSE(world.deferring());
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(DeferredScopes, HoldManyChangesAndLargeValues) {
    struct Large {
        int numbers[10'000];
    };
    const Entities entities = spawn_many(5000);
    {
        const DeferScope scope = world.defer();
        for (const Entity entity : entities) {
            world.set(entity, Health{static_cast<int>(entity.index())});
            if (entity.index() % 1000 == 0) {
                world.set(entity, Large{{1}});
            }
        }
    }

    EXPECT_EQ(world.get<Health>(entities.back()).points, 4999);
    EXPECT_EQ(world.get<Large>(entities[4000]).numbers[0], 1);
    EXPECT_EQ(world.query<Health>().count(), 5000U);
}

TEST_F(Queue, AppliesWhatWasQueuedBetweenStepsBeforeTheFirstSystem) {
    const Entity entity = world.spawn(Velocity{});
    world.commands().set(entity, Position{}, Health{});
    world.commands().remove<Velocity>(entity);
    EXPECT_FALSE(world.has<Health>(entity));

    bool seen = false;
    world.add_system({.phase = Phase::pre_update}, [&](World&, float) {
        seen = world.has<Position, Health>(entity) && !world.has<Velocity>(entity);
    });
    world.step(0);
    EXPECT_TRUE(seen);
}

TEST_F(Queue, AppliesWhatWasQueuedDuringAStepAtItsEnd) {
    const Entity entity = world.spawn();
    bool drawn = false;
    world.add_system({}, [&](World&, float) { world.commands().destroy(entity); });
    world.add_system({.phase = Phase::render}, [&](World&, float) { drawn = world.alive(entity); });
    world.add_system({.phase = Phase::cleanup}, [&](World&, float) { world.commands().spawn(); });

    world.step(0);
    EXPECT_TRUE(drawn);
    EXPECT_FALSE(world.alive(entity));
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Queue, DropsAWriteToAnEntityWhoseSlotWasReused) {
    const auto payload = std::make_shared<int>(1);
    const Entity doomed = world.spawn();
    world.commands().set(doomed, payload, Health{1});
    world.commands().set(doomed, Health{1});
    world.commands().destroy(doomed);

    world.destroy(doomed);
    const Entity heir = world.spawn(Health{2});
    world.step(0);

    EXPECT_EQ(heir.index(), doomed.index());
    EXPECT_EQ(world.types_of(heir).size(), 1U);
    EXPECT_EQ(world.get<Health>(heir).points, 2);
    EXPECT_EQ(payload.use_count(), 1);
}

TEST_F(Queue, HasEveryOperation) {
    Commands commands = world.commands();
    const Entity parent = commands.spawn();
    const Entity child = commands.spawn(Health{});
    commands.set_parent(child, parent);
    commands.add<Frozen>(child);
    commands.relate(child, parent, Likes{3});
    commands.relate<Targets>(child, parent);
    commands.unrelate<Targets>(child, parent);
    commands.set_enabled(parent, false);
    commands.call([&](World&) { log.emplace_back(world.enabled(child) ? "on" : "off"); });
    EXPECT_EQ(world.size(), 0U);

    commands.flush();
    EXPECT_EQ(world.parent(child), parent);
    EXPECT_TRUE((world.has<Frozen, Likes>(child)));
    EXPECT_FALSE(world.has<Targets>(child));
    EXPECT_EQ(log, Log{"off"});
}

TEST_F(Queue, ForgetsASpawnWhoseHandleWasDestroyed) {
    const Entity entity = world.commands().spawn(Title{std::string(50, 'x')});
    world.destroy(entity);

    world.step(0);
    EXPECT_EQ(world.size(), 0U);
}

} // namespace timing_test
