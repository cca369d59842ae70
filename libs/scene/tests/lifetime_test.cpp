#include "live/id_claims.hpp"
#include "live_world.hpp"

#include <troupe/scene/entity_services.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>

#include <cmath>
#include <limits>

namespace lifetime_test {

using namespace troupe;
using live_world::fails_with;
using Destruction = live_world::LiveWorld;

class Deadline : public live_world::LiveWorld {
protected:
    /// How many more frames the entity lasts, counting the one on which it dies.
    int frames_left(Entity entity) {
        int frames = 0;
        for (; world.alive(entity) && frames < 10'000; ++frames) {
            run_frames(1);
        }
        return frames;
    }

    Entity spawn_for(double seconds) {
        const Entity entity = world.spawn();
        destroy_after(world, entity, seconds);
        return entity;
    }
};

TEST_F(Destruction, TheSubtreeGoesAndASecondAttemptIsAnError) {
    const Entity root = spawn("root");
    const Entity leaf = spawn_under(spawn_under(root, "branch"), "leaf");
    const Entity bystander = spawn("bystander");

    destroy_now(world, root);

    EXPECT_FALSE(world.alive(leaf));
    EXPECT_TRUE(world.alive(bystander));
    EXPECT_THAT([&] { destroy_now(world, root); }, fails_with("does not exist"));
}

TEST_F(Destruction, InsideADeferredScopeEveryServiceSeesItAtOnce) {
    const Entity root = spawn("root", Name{"Root"});
    const Entity branch = spawn_under(root, "branch", Name{"Branch"});
    const Entity leaf = spawn_under(branch, "leaf", AuthoredTags{{"green"}}, Layer{"top"});
    create_group(world, "plants");
    add_to_group(world, "plants", leaf);

    {
        const DeferScope scope = world.defer();
        destroy_now(world, branch);

        EXPECT_TRUE(world.alive(leaf));
        EXPECT_FALSE(exists(world, leaf));
        EXPECT_FALSE(is_valid(world, "leaf"));
        EXPECT_EQ(find_entity(world, "Root/Branch"), std::nullopt);

        EXPECT_EQ(ids(find_by_tag(world, "green")), "");
        EXPECT_EQ(ids(find_by_layer(world, "top")), "");
        EXPECT_EQ(ids(group_members(world, "plants")), "");
        EXPECT_EQ(ids(children_of(world, root)), "");
        EXPECT_EQ(ids(find_in_children(world, root, "rustic.parent")), "");
        EXPECT_EQ(ids(find_existing_in_radius(world, {0, 0, 0}, 1)), "root");

        EXPECT_THROW(add_tag(world, leaf, "brown"), Error);
        EXPECT_THROW(reparent_now(world, leaf, root), Error);
        EXPECT_THROW(reparent_now(world, root, leaf), Error);
    }

    EXPECT_EQ(world.size(), 1U);
    EXPECT_TRUE(exists(world, world.spawn()));
}

TEST_F(Destruction, WhatWasDeclaredGoneDoesNotComeBack) {
    const Entity parent = spawn("parent");
    const Entity child = spawn_under(parent, "child");
    {
        const DeferScope scope = world.defer();
        world.set_parent(child, {});
        destroy_now(world, parent);
        ASSERT_FALSE(exists(world, child));
    }
    EXPECT_FALSE(exists(world, child));
}

TEST_F(Destruction, AnIdIsFreeAsSoonAsItsEntityIsDestroyed) {
    const Entity old = spawn("seat");
    Entity successor;
    {
        const DeferScope scope = world.defer();
        destroy_now(world, old);
        EXPECT_EQ(detail::holder_of_id(world, "seat"), std::nullopt);
        successor = spawn("seat");
    }
    EXPECT_EQ(find_by_id(world, "seat"), successor);
}

TEST_F(Deadline, EveryWholeNumberOfStepsFallsExactly) {
    for (const double step : {1.0 / 60, 0.016666667, 0.016666666}) {
        world.clock().set_fixed_step(step);
        for (const int steps : {1, 2, 6, 7, 18, 42, 60, 66, 150}) {
            EXPECT_EQ(frames_left(spawn_for(steps / 60.0)), steps) << "with a step of " << step;
        }
    }
}

TEST_F(Deadline, APartOfAStepWaitsForTheWholeOfIt) {
    EXPECT_EQ(frames_left(spawn_for(1e-12)), 1);
    EXPECT_EQ(frames_left(spawn_for(0.02)), 2);
}

TEST_F(Deadline, ZeroDestroysNow) {
    EXPECT_FALSE(world.alive(spawn_for(0)));
}

TEST_F(Deadline, ANewOneReplacesTheOldWhetherSoonerOrLater) {
    const Entity sooner = spawn_for(5);
    const Entity later = spawn_for(0.1);
    run_frames(3);

    destroy_after(world, sooner, 0.2);
    destroy_after(world, later, 0.5);

    EXPECT_EQ(frames_left(sooner), 12);
    EXPECT_EQ(frames_left(later), 18);
}

TEST_F(Deadline, ABadDelayIsRefusedAndLeavesTheOldDeadline) {
    const Entity entity = spawn_for(0.1);
    for (const double delay : {-0.001, std::nan(""), std::numeric_limits<double>::infinity()}) {
        EXPECT_THAT([&] { destroy_after(world, entity, delay); }, fails_with("delay"));
    }
    EXPECT_EQ(frames_left(entity), 6);
}

TEST_F(Deadline, AnAstronomicalDelayDoesNotWrapRound) {
    run_frames(2);
    const Entity entity = spawn_for(std::numeric_limits<double>::max());
    run_frames(10);
    EXPECT_TRUE(world.alive(entity));
}

TEST_F(Deadline, ItFollowsTheTimeScaleAndStopsWithThePause) {
    world.clock().set_time_scale(2);
    EXPECT_EQ(frames_left(spawn_for(1)), 30);

    world.clock().set_time_scale(0.5);
    const Entity entity = spawn_for(1);
    world.clock().pause();
    run_frames(500);
    world.clock().resume();
    EXPECT_EQ(frames_left(entity), 120);
}

TEST_F(Deadline, TheFrameRateMakesNoDifference) {
    for (const double rate : {24.0, 60.0, 144.0}) {
        const Entity entity = spawn_for(1);
        const std::uint64_t start = world.clock().fixed_steps();

        std::uint64_t died_on = 0;
        world.set_name(entity, "watched");
        const Subscription watch =
            world.on_remove<Name>([&](Entity) { died_on = world.clock().fixed_steps(); });
        while (world.alive(entity)) {
            world.step(1 / rate);
        }
        EXPECT_EQ(died_on - start, 60U) << rate << " frames a second";
    }
}

TEST_F(Deadline, ItTakesTheSubtreeEvenOfADisabledEntity) {
    const Entity parent = spawn_for(0.1);
    const Entity child = spawn_under(parent, "child");
    world.set_enabled(parent, false);

    EXPECT_EQ(frames_left(child), 6);
}

TEST_F(Deadline, ItDoesNotPassToTheSlotsNextEntity) {
    const Entity first = spawn_for(0.1);
    world.destroy(first);
    const Entity second = world.spawn();
    ASSERT_EQ(second.index(), first.index());

    run_frames(20);
    EXPECT_TRUE(world.alive(second));
}

} // namespace lifetime_test
