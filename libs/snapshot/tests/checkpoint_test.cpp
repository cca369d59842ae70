#include "checks.hpp"

namespace checkpoint_test {

using namespace game;

struct Socket {
    std::unique_ptr<int> number;
};

struct Voice {
    std::unique_ptr<int> number;
};

void describe(Reflect<Voice>& type) {
    type.transient();
}

TEST(Checkpoint, ReplayingGivesTheSameHandlesOrderAndHash) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        Game straight;
        Game rewound;
        Checkpoint checkpoint;
        Random dice(seed);
        Random detours(seed + 100);

        for (int frame = 0; frame < 60; ++frame) {
            checkpoint.capture(rewound);
            play(rewound, detours);
            checkpoint.restore(rewound);

            Random same_dice = dice;
            play(straight, dice);
            play(rewound, same_dice);
            ASSERT_EQ(orders(rewound), orders(straight));
            ASSERT_EQ(state_hash(rewound), state_hash(straight));
        }
    }
}

TEST(Checkpoint, HoldsTransientComponentsThatCanBeCopied) {
    World world;
    const Entity entity = world.spawn(Cached{1});
    const Checkpoint checkpoint(world);

    world.get_mut<Cached>(entity).value = 2;
    checkpoint.restore(world);

    EXPECT_EQ(world.get<Cached>(entity).value, 1);
}

TEST(Checkpoint, SeesAWriteThatWasNeverMarked) {
    World world;
    int& points = world.get_mut<Health>(world.spawn(Health{1})).points;
    Checkpoint checkpoint(world);

    points = 2;
    checkpoint.capture(world);
    points = 3;
    checkpoint.restore(world);

    EXPECT_EQ(points, 2);
}

TEST(Checkpoint, RefusesByNameWhatItCannotHoldAndStaysAsItWas) {
    World world;
    world.step(0);
    Checkpoint checkpoint(world);
    const Entity entity = world.spawn(Socket{});

    EXPECT_THAT(failure([&] { checkpoint.capture(world); }),
                AllOf(HasSubstr("Socket"), HasSubstr("transient")));
    EXPECT_EQ(checkpoint.frame(), 1U);

    world.destroy(entity);
    EXPECT_NO_THROW(checkpoint.capture(world));
    world.emplace_resource<Socket>();
    EXPECT_THAT(failure([&] { checkpoint.capture(world); }), HasSubstr("Socket"));
}

TEST(Checkpoint, LeavesTransientValuesThatCannotBeCopiedToTheWorld) {
    World world;
    const Entity entity = world.spawn(Voice{std::make_unique<int>(1)});
    const Checkpoint checkpoint(world);

    world.set(entity, Voice{std::make_unique<int>(2)});
    world.set_resource(Voice{std::make_unique<int>(3)});
    checkpoint.restore(world);

    EXPECT_EQ(*world.get<Voice>(entity).number, 2);
    EXPECT_EQ(*world.resource<Voice>().number, 3);
}

TEST(Checkpoint, ACopyIsNotDisturbedWhenTheOriginalCapturesAgain) {
    World world;
    const Entity entity = world.spawn(Health{1});
    Checkpoint original(world);
    const Checkpoint copy = original;

    world.set(entity, Health{2});
    original.capture(world);
    copy.restore(world);

    EXPECT_EQ(world.get<Health>(entity).points, 1);
}

TEST(Checkpoint, OutlivesItsWorldAndRestoresIntoAnother) {
    Checkpoint portable;
    Checkpoint with_defined_type;
    std::uint64_t hash = 0;
    {
        World world;
        populate(world);
        portable.capture(world);
        hash = state_hash(world);

        const Item item{&world.define({.name = "Motto", .like = &type_of<std::string>()})};
        world.spawn_items({&item, 1});
        with_defined_type.capture(world);
    }

    World other;
    portable.restore(other);
    EXPECT_EQ(state_hash(other), hash);
    EXPECT_EQ(state_hash(portable), hash);
    EXPECT_THAT(failure([&] { with_defined_type.restore(other); }), HasSubstr("Motto"));
    EXPECT_EQ(state_hash(other), hash);
}

TEST(Checkpoint, IsRefusedInsideAScopeOrWhenEmpty) {
    World world;
    EXPECT_THAT(failure([&] { Checkpoint().restore(world); }), HasSubstr("empty"));

    const auto scope = world.defer();
    EXPECT_THAT(failure([&] { Checkpoint().capture(world); }), HasSubstr("deferred scope"));
}

TEST(History, RewindsToAnyFrameItHoldsAsAFullCheckpointWould) {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(seed);
        Game world;
        Game mirror;
        History history(world, 5);
        std::map<std::uint64_t, Checkpoint> full;
        Random dice(seed);

        for (int round = 0; round < 120; ++round) {
            play(world, dice);
            full[history.record().frame()].capture(world);

            for (std::int64_t jumps = dice.between(-4, 2); jumps > 0; --jumps) {
                const auto held = history.checkpoints();
                const std::uint64_t frame = held[dice() % held.size()].frame();
                ASSERT_TRUE(history.rewind(frame));

                full.at(frame).restore(mirror);
                ASSERT_EQ(state_hash(world), state_hash(mirror));
                ASSERT_EQ(orders(world), orders(mirror));
            }
        }
    }
}

TEST(History, KeepsTheLatestFramesAndDropsAnAbandonedFuture) {
    World world;
    History history(world, 3);
    for (int frame = 1; frame <= 5; ++frame) {
        world.step(0);
        history.record();
    }

    EXPECT_FALSE(history.rewind(2));
    EXPECT_TRUE(history.rewind(3));
    EXPECT_NE(history.find(5), nullptr);

    world.step(0);
    history.record();
    EXPECT_EQ(history.find(5), nullptr);
    EXPECT_EQ(history.checkpoints().size(), 2U);
    EXPECT_THAT(failure([&] { const History none(world, 0); }), HasSubstr("at least one"));
}

TEST(History, CopiesOnlyTheColumnsThatChanged) {
    World world;
    world.spawn_batch(1000, Position{}, Health{}, Burning{}, child_of(world.spawn()));
    History history(world, 4);
    history.record();
    const std::size_t whole = history.bytes();

    world.step(0);
    history.record();
    EXPECT_EQ(history.bytes(), whole);

    world.query<Health, const Position>().each(
        [](Health& health, const Position&) { --health.points; });
    world.step(0);
    history.record();
    EXPECT_EQ(history.bytes(), whole + 1000 * sizeof(Health));

    const auto moved = world.query<Changed<Position>>();
    moved.each([] {});
    history.rewind(0);
    EXPECT_TRUE(moved.empty());
    EXPECT_EQ(world.get<Health>(world.query<Health>().first()).points, 100);
}

TEST(History, SeesWhatAHookChangesAfterARewind) {
    World world;
    const Entity entity = world.spawn(Health{1});
    History history(world, 2);
    history.record();

    Subscription hook = world.on_restore([&] { world.get_mut<Health>(entity).points = 2; });
    history.rewind(0);
    hook.cancel();
    history.rewind(0);

    EXPECT_EQ(world.get<Health>(entity).points, 1);
}

} // namespace checkpoint_test
