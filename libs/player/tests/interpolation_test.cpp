#include <troupe/player/interpolation.hpp>
#include <troupe/snapshot/checkpoint.hpp>
#include <troupe/snapshot/state_hash.hpp>
#include <troupe/space.hpp>

#include <glm/geometric.hpp>
#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace interpolation_test {

using namespace troupe;

/// A fixed step is one second long here, and the first frame leaves a quarter of one over.
class Interpolating : public testing::Test {
protected:
    Interpolating() {
        install_interpolation(world);
        world.clock().set_fixed_step(1);
        world.add_system({.phase = Phase::fixed_update}, [this](World&, float) { in_step(); });
        world.add_system({}, [this](World&, float) { in_update(); });
        world.step(0.25);
    }

    void steps(int count) {
        for (int step = 0; step < count; ++step) {
            world.step(1);
        }
    }

    /// Has moved 0.4 along x in each of three steps, so it is at 1.2 and drawn at 0.9.
    Entity walker() {
        const Entity entity = world.spawn(Transform2D{});
        in_step = [=, this] { place_of(entity).x += 0.4F; };
        steps(3);
        return entity;
    }

    glm::vec2& place_of(Entity entity) { return world.get_mut<Transform2D>(entity).position; }
    WorldPose drawn(Entity entity) { return DrawnPoses(world).of(entity); }
    bool is_drawn_where_it_is(Entity entity) { return drawn(entity) == world_pose(world, entity); }

    World world;
    std::function<void()> in_step = [] {};
    std::function<void()> in_update = [] {};
};

TEST_F(Interpolating, WhatMovesInFixedStepsIsDrawnEvenlyWhateverTheFramesLengths) {
    const Entity entity = walker();
    EXPECT_NEAR(drawn(entity).position.x, 0.9, 1e-5);

    double expected = 0.9;
    for (const double seconds : {0.5, 0.1, 0.3, 2.7, 0.0, 1.0}) {
        world.step(seconds);
        expected += 0.4 * seconds;
        EXPECT_NEAR(drawn(entity).position.x, expected, 1e-5);
    }

    in_step = [] {};
    steps(1);
    EXPECT_FALSE(DrawnPoses(world).any_between_steps());
}

TEST_F(Interpolating, WhatTheRestOfTheFrameDoesShowsAtOnce) {
    const Entity both = walker();
    const Entity smooth = world.spawn(Transform2D{});
    in_update = [&] {
        place_of(both).y += 0.25F;
        place_of(smooth).y += 0.25F;
    };
    steps(4);

    EXPECT_EQ(DrawnPoses(world).between_steps(smooth.index()), nullptr);
    EXPECT_EQ(drawn(both).position.y, 1);
    EXPECT_NEAR(drawn(both).position.x, 2.5, 1e-5);
}

TEST_F(Interpolating, ChildrenKeepToTheArcOfATurningParentEvenIfJustSpawned) {
    const Entity hub = world.spawn(Transform2D{});
    in_step = [&] {
        float& angle = world.get_mut<Transform2D>(hub).rotation;
        angle = std::remainder(angle + 0.4F, 6.2831853F);
    };
    steps(8); // Its angle has just wrapped round from 2.8.

    const Entity rim = world.spawn(Transform2D{.position = {10, 0}});
    world.set_parent(rim, hub);
    EXPECT_NEAR(drawn(rim).position.x, 10 * std::cos(2.9), 1e-4);
    EXPECT_NEAR(drawn(rim).position.y, 10 * std::sin(2.9), 1e-4);
}

TEST_F(Interpolating, AJumpLeavesNoStreak) {
    const Entity entity = walker();
    const std::function<void()> walk = in_step;
    const Entity other = world.spawn(Transform2D{});

    const std::function<void()> jumps[] = {
        [&] { place_of(entity).x += 50; },
        [&] {
            skip_interpolation(world, entity);
            place_of(entity).x += 0.1F;
        },
        [&] {
            walk();
            world.set_parent(entity, other);
        },
    };
    for (const auto& jump : jumps) {
        in_step = jump;
        steps(1);
        EXPECT_TRUE(is_drawn_where_it_is(entity));

        in_step = walk;
        steps(1);
        EXPECT_NEAR(world_position(world, entity).x - drawn(entity).position.x, 0.3, 1e-4);
    }

    skip_interpolation(world, entity);
    EXPECT_TRUE(is_drawn_where_it_is(entity));
}

TEST_F(Interpolating, WhatIsMerelyFastIsNoJump) {
    const Entity bullet = world.spawn(Transform2D{});
    in_step = [&] { place_of(bullet).x += 100; };
    steps(3);
    EXPECT_EQ(drawn(bullet).position.x, 225);
}

TEST_F(Interpolating, AMirrorIsNotDrawnThroughNothing) {
    const Entity entity = world.spawn(Transform2D{.scale = {0.1F, 0.1F}});
    in_step = [&] { world.get_mut<Transform2D>(entity).scale.x *= -1; };
    steps(4);
    EXPECT_TRUE(is_drawn_where_it_is(entity));
}

TEST_F(Interpolating, ANewcomerDoesNotInheritTheMotionOfItsIndex) {
    const Entity entity = walker();
    world.destroy(entity);
    const Entity newcomer = world.spawn(Transform2D{});
    ASSERT_EQ(newcomer.index(), entity.index());
    EXPECT_TRUE(is_drawn_where_it_is(newcomer));

    in_step = [&] { place_of(newcomer).x += 0.1F; };
    steps(1);
    EXPECT_TRUE(is_drawn_where_it_is(newcomer));
    EXPECT_THROW((void)drawn(entity), Error);
}

TEST_F(Interpolating, ARestoreIsDrawnAsItIsAndDrawingChangesNoState) {
    const Entity entity = walker();
    const Checkpoint before(world);
    const auto hash = state_hash(world);

    EXPECT_FALSE(is_drawn_where_it_is(entity));
    EXPECT_EQ(state_hash(world), hash);

    steps(2);
    before.restore(world);
    EXPECT_TRUE(is_drawn_where_it_is(entity));
}

/// At the start of a step, what is drawn is the step before, in every kind of transform.
TEST_F(Interpolating, RandomTreesAreDrawnFromOneStepsPosesToTheNext) {
    std::mt19937 dice(3);
    const auto small = [&] { return std::uniform_real_distribution<float>(-0.1F, 0.1F)(dice); };
    const auto nudge = [&] { return glm::vec3{small(), small(), small()}; };

    std::vector<Entity> entities;
    for (std::size_t index = 0; index < 90; ++index) {
        const Entity entity = index % 3 == 0   ? world.spawn(Transform2D{})
                              : index % 3 == 1 ? world.spawn(Transform3D{})
                                               : world.spawn(IsoTransform{});
        if (index >= 9) {
            world.set_parent(entity, entities[dice() % 4 == 0 ? dice() % index : index - 9]);
        }
        entities.push_back(entity);
    }

    in_step = [&] {
        for (std::size_t index = 0; index < entities.size(); index += 2) {
            if (auto* flat = world.try_get_mut<Transform2D>(entities[index])) {
                *flat = {flat->position + glm::vec2(nudge()), flat->rotation + small(),
                         flat->scale + glm::vec2(nudge())};
            } else if (auto* solid = world.try_get_mut<Transform3D>(entities[index])) {
                *solid = {solid->position + nudge(), from_euler(nudge()) * solid->rotation,
                          solid->scale + nudge()};
            } else {
                world.get_mut<IsoTransform>(entities[index]).tile += glm::vec2(nudge());
            }
        }
    };
    world.step(0.75);
    steps(3);

    std::vector<std::uint32_t> indices;
    std::vector<WorldPose> expected;
    for (const Entity entity : entities) {
        indices.push_back(entity.index());
        expected.push_back(world_pose(world, entity));
    }
    steps(1);

    std::vector<WorldPose> poses(entities.size());
    DrawnPoses(world).of(indices, poses);
    for (std::size_t index = 0; index < poses.size(); ++index) {
        const glm::vec3 point{1, 2, 3};
        EXPECT_LT(glm::distance(poses[index].apply(point), expected[index].apply(point)), 1e-4)
            << index;
    }
}

} // namespace interpolation_test
