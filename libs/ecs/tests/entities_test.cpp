#include "fixtures.hpp"

#include <sstream>

namespace entities_test {

using namespace fixtures;

using Handles = WorldTest;

TEST_F(Handles, IndicesCountFromZeroAndTheLastFreedIsReusedFirst) {
    const Entities first = {world.spawn(), world.spawn(), world.spawn()};
    EXPECT_EQ(first[0].index(), 0U);
    EXPECT_EQ(first[2].index(), 2U);

    world.destroy(first[0]);
    world.destroy(first[1]);
    const Entity reused = world.spawn();

    EXPECT_EQ(reused.index(), 1U);
    EXPECT_EQ(world.spawn().index(), 0U);
    EXPECT_NE(reused, first[1]);
    EXPECT_FALSE(world.alive(first[1]));
    EXPECT_EQ(world.entity_at(1), reused);
    EXPECT_EQ(world.size(), 3U);
}

TEST_F(Handles, NoNumberThatWasNotGivenOutIsAlive) {
    world.spawn(Position{});

    for (const std::uint64_t bits : {0ULL, 1ULL, 2ULL << 32, ~0ULL, (1ULL << 32) + 1}) {
        const Entity entity = Entity::from_bits(bits);
        EXPECT_FALSE(world.alive(entity));
        EXPECT_FALSE(world.has<Position>(entity));
        world.destroy(entity);
    }
    EXPECT_EQ(world.size(), 1U);
    EXPECT_FALSE(world.entity_at(5));
}

TEST_F(Handles, ASlotIsRetiredBeforeItsGenerationWrapsAndHandlesFitADouble) {
    const Entity first = world.spawn();
    Entity last = first;
    for (Entity next = first; next.index() == 0; next = world.spawn()) {
        last = next;
        world.destroy(next);
    }

    EXPECT_EQ(last.generation(), Entity::max_generation);
    EXPECT_FALSE(world.alive(first));
    EXPECT_FALSE(world.alive(last));
    EXPECT_EQ(world.spawn().index(), 2U);
    EXPECT_LT(Entity(~0U, Entity::max_generation).bits(), 1ULL << 53);
}

TEST_F(Handles, ADeadEntityAnswersReadsAndIgnoresRemovals) {
    const Entity dead = world.spawn(Position{}, Burning{});
    world.destroy(dead);
    const Entity heir = world.spawn(Position{1, 2}, Burning{3});

    EXPECT_EQ(world.try_get<Position>(dead), nullptr);
    EXPECT_EQ(world.try_get_mut<Burning>(dead), nullptr);
    EXPECT_FALSE(world.try_set(dead, Position{}));
    world.remove<Position>(dead);
    world.remove<Burning>(dead);
    world.destroy(dead);

    EXPECT_EQ(world.get<Position>(heir), (Position{1, 2}));
    EXPECT_EQ(world.get<Burning>(heir).heat, 3);
}

TEST_F(Handles, MisuseNamesTheEntityAndTheComponent) {
    const Entity crate = world.spawn(Name{"Crate"});
    EXPECT_TRUE(fails([&] { world.get<Health>(crate); }, {"entity 0v1 \"Crate\" has no Health"}));
    EXPECT_TRUE(fails([&] { world.get_mut<Velocity>(crate); }, {"0v1", "Velocity"}));

    world.destroy(crate);
    EXPECT_TRUE(fails([&] { world.get<Health>(crate); }, {"0v1", "Health", "not alive"}));
    EXPECT_TRUE(fails([&] { world.set(crate, Health{}); }, {"0v1", "Health", "not alive"}));
    EXPECT_TRUE(fails([&] { world.spawn(Health{}, Health{}); }, {"Health", "twice"}));
    EXPECT_EQ(world.size(), 0U);
}

TEST_F(Handles, PromisedHandlesLetEntitiesReferToEachOtherFromTheStart) {
    const Entity later = world.promise();
    const Entity earlier = world.spawn(Squad{later, {}});
    EXPECT_TRUE(world.expected(later));
    EXPECT_FALSE(world.alive(later));

    Bundle values;
    world.spawn_promised(later, values.set(Squad{earlier, {}}).items());
    EXPECT_EQ(world.get<Squad>(world.get<Squad>(earlier).leader).leader, earlier);
    EXPECT_TRUE(fails([&] { world.spawn_promised(later, {}); }, {"not a promised handle"}));

    const Entity cancelled = world.promise();
    world.destroy(cancelled);
    EXPECT_FALSE(world.expected(cancelled));
    EXPECT_EQ(world.room(), world.max_entities() - 2);
}

TEST_F(Handles, ClearingDestroysTheDisabledToo) {
    world.spawn(child_of(world.spawn(Disabled{})));
    world.spawn(Title{"kept on the heap because it is long"});

    world.clear();
    EXPECT_EQ(world.size(), 0U);
}

TEST(EntityLimit, IsAMillionUnlessSet) {
    EXPECT_EQ(World().max_entities(), 1'048'576U);
    EXPECT_TRUE(fails([] { World({.max_entities = 1U << 27}); }, {"67,108,863"}));
}

TEST(EntityLimit, RefusesEveryKindOfSpawnUntilOneIsFreed) {
    World world({.max_entities = 3});
    const Entity first = world.spawn(Position{});
    world.spawn(Position{});

    EXPECT_TRUE(fails([&] { world.spawn_batch(2, Position{}); }, {"limited to 3"}));
    world.commands().spawn();
    EXPECT_TRUE(fails([&] { world.spawn(Position{}); }, {"limited to 3", "max_entities"}));
    EXPECT_TRUE(fails([&] { world.commands().spawn(); }));
    EXPECT_TRUE(fails([&] { world.clone(first); }));
    EXPECT_FALSE(world.try_spawn(Position{}));
    EXPECT_EQ(world.size(), 2U);

    world.destroy(first);
    EXPECT_TRUE(world.try_spawn(Position{}));
}

TEST(Worlds, ShareNothingWhateverOrderTheyMeetTypesIn) {
    World left;
    World right;
    const Entity one = left.spawn(Position{1, 1}, Health{1});
    const Entity other = right.spawn(Health{2});
    right.set(other, Position{2, 2});

    EXPECT_EQ(one, other);
    EXPECT_EQ(left.get<Health>(one).points, 1);
    EXPECT_EQ(right.get<Health>(other).points, 2);
    EXPECT_EQ(right.get<Position>(other).x, 2);

    left.destroy(one);
    EXPECT_TRUE(right.alive(other));
}

TEST_F(Handles, PrintAsIndexAndGeneration) {
    std::ostringstream text;
    text << Entity(12, 3) << ' ' << Entity() << ' ' << Prefab().root();

    EXPECT_EQ(text.str(), "12v3 null pending");
}

} // namespace entities_test
