#include "stage.hpp"

#include <troupe/space/detail/reparent_at_once.hpp>

#include <map>
#include <numbers>
#include <string>

namespace reparent_test {

using namespace troupe;
using namespace troupe::testing;

constexpr float eighth_turn = std::numbers::pi_v<float> / 4;

class Reparent : public Stage {
protected:
    void expect_pose_kept(Entity entity, Entity parent) {
        const WorldPose before = world_pose(world, entity);
        reparent(world, entity, parent);

        EXPECT_EQ(world.parent(entity), parent);
        EXPECT_LT(difference(world_pose(world, entity), before), 1e-5);
    }

    void expect_refused(Entity entity, Entity parent, ReparentResult result, const char* words) {
        const Entity old_parent = world.parent(entity);
        const std::optional<WorldPose> before = try_world_pose(world, entity);

        EXPECT_EQ(try_reparent(world, entity, parent), result);
        EXPECT_THAT([&] { reparent(world, entity, parent); }, fails_with(words));
        EXPECT_EQ(world.parent(entity), old_parent);
        EXPECT_EQ(try_world_pose(world, entity), before);
    }

    /// Moves random entities of a small forest under each other, and counts the results.
    template <class Transform>
    std::map<ReparentResult, int> shuffle(Transform (Dice::*roll)()) {
        std::map<ReparentResult, int> results;
        std::vector<Entity> nodes(12);
        world.spawn_batch(std::span(nodes), Transform{});

        for (int move = 0; move < 1500 && !HasFailure(); ++move) {
            Transform fresh = (dice.*roll)();
            if constexpr (requires { fresh.scale; }) {
                fresh.scale.y *= dice.one_in(30) ? 0.0F : 1.0F;
            }
            world.set(nodes[dice.below(nodes.size())], fresh);

            const Entity entity = nodes[dice.below(nodes.size())];
            const Entity parent = dice.one_in(4) ? Entity{} : nodes[dice.below(nodes.size())];
            const Entity old_parent = world.parent(entity);
            const Transform old_transform = world.get<Transform>(entity);
            const std::vector<WorldPose> before = poses_of(nodes);

            const ReparentResult result = try_reparent(world, entity, parent);
            ++results[result];

            EXPECT_EQ(world.parent(entity), result == ReparentResult::done ? parent : old_parent);
            EXPECT_TRUE(result == ReparentResult::done ||
                        world.get<Transform>(entity) == old_transform);
            for (std::size_t node = 0; node < nodes.size(); ++node) {
                EXPECT_LT(difference(world_pose(world, nodes[node]), before[node]), 3e-4) << move;
            }
        }
        return results;
    }
};

TEST_F(Reparent, EitherKeepsEveryWorldPoseOrChangesNothing) {
    for (auto results : {shuffle(&Dice::transform_3d), shuffle(&Dice::transform_2d)}) {
        EXPECT_GT(results[ReparentResult::done], 300);
        EXPECT_GT(results[ReparentResult::needs_shear], 30);
        EXPECT_GT(results[ReparentResult::cycle], 30);
        EXPECT_GT(results[ReparentResult::singular_parent], 5);
    }
    EXPECT_EQ(shuffle(&Dice::iso_transform).size(), 2U) << "only a cycle can refuse";
}

TEST_F(Reparent, DetachingBeforeAnyStepKeepsThePose) {
    const Entity child = world.spawn(at(1), child_of(world.spawn(at(10))));

    reparent(world, child, {});
    EXPECT_EQ(world.get<Transform3D>(child), at(11));
}

TEST_F(Reparent, UnderAMirroredParentAFlipStaysOnItsAxis) {
    for (const glm::vec3 mirror : {glm::vec3(-1, 1, 1), glm::vec3(1, -1, 1), glm::vec3(1, 1, -1)}) {
        const Entity parent = world.spawn(Transform3D{{1, 2, 3}, from_euler({0, 0, 3}), mirror});
        const Entity plain = world.spawn(at(5));
        const Entity flipped = world.spawn(Transform3D{.scale = mirror});

        expect_pose_kept(plain, parent);
        expect_pose_kept(flipped, parent);
        EXPECT_LT(glm::distance(world.get<Transform3D>(plain).scale, mirror), 1e-5);
        EXPECT_LT(glm::distance(world.get<Transform3D>(flipped).scale, glm::vec3(1)), 1e-5);

        expect_pose_kept(flipped, {});
        EXPECT_LT(glm::distance(world.get<Transform3D>(flipped).scale, mirror), 1e-5);
    }
}

TEST_F(Reparent, ASpriteFlippedAlongXIsNotTurnedUpsideDownInstead) {
    const Entity sprite = world.spawn(Transform2D{.scale = {-1, 1}});

    expect_pose_kept(sprite, world.spawn(Transform2D{.rotation = 0.5F}));
    EXPECT_LT(glm::distance(world.get<Transform2D>(sprite).scale, {-1, 1}), 1e-5);
    EXPECT_NEAR(world.get<Transform2D>(sprite).rotation, -0.5, 1e-5);
}

TEST_F(Reparent, AScaleOfZeroCanMoveButCannotBeMovedUnder) {
    const Entity turned = world.spawn(Transform3D{.rotation = from_euler({1, 2, 3})});

    for (const glm::vec3 scale : {glm::vec3(0), glm::vec3(1, 0, 1), glm::vec3(0, 0, 2)}) {
        const Entity flat = world.spawn(Transform3D{.position = {1, 2, 3}, .scale = scale});
        expect_refused(world.spawn(at(1)), flat, ReparentResult::singular_parent, "scale is zero");

        expect_pose_kept(flat, turned);
        EXPECT_NEAR(glm::length(world.get<Transform3D>(flat).rotation), 1, 1e-6);
        expect_pose_kept(world.spawn(at(1), child_of(flat)), {});
    }
}

TEST_F(Reparent, AScaleThatWouldOverflowIsNeverStored) {
    const Entity huge = world.spawn(Transform3D{.scale = glm::vec3(1e30F)});
    const Entity tiny = world.spawn(Transform3D{.scale = glm::vec3(1e-30F)});

    expect_refused(huge, tiny, ReparentResult::singular_parent, "too near");
}

TEST_F(Reparent, UnderAStretchedParentAnEighthTurnNeedsShearAndAQuarterDoesNot) {
    // Far from the origin, which must not loosen the tolerance.
    const Entity wide = world.spawn(Transform3D{.position = {1e6F, 0, 0}, .scale = {2, 1, 1}});
    const auto turned = [&](float angle) {
        return world.spawn(Transform3D{{1e6F, 0, 0}, from_euler({0, 0, angle})});
    };

    expect_refused(turned(eighth_turn), wide, ReparentResult::needs_shear, "shear");
    expect_refused(turned(1e-3F), wide, ReparentResult::needs_shear, "shear");
    expect_pose_kept(turned(2 * eighth_turn), wide);
    EXPECT_EQ(try_reparent(world, turned(1e-5F), wide), ReparentResult::done);
}

TEST_F(Reparent, TheClosestPoseDropsShearInsteadOfRefusing) {
    const Entity wide = world.spawn(Transform2D{.position = {1, 1}, .scale = {2, 1}});
    const Entity child = world.spawn(Transform2D{{1, 0}, eighth_turn}, child_of(wide));
    expect_refused(child, {}, ReparentResult::needs_shear, "cannot detach");

    reparent(world, child, {}, Keep::closest_pose);
    EXPECT_EQ(world.parent(child), Entity{});
    EXPECT_EQ(world_position(world, child), glm::vec3(3, 1, 0));
}

TEST_F(Reparent, RefusesCyclesTheDeadAndOtherDomains) {
    const Entity root = world.spawn(at(1));
    const Entity leaf = world.spawn(at(1), child_of(world.spawn(at(1), child_of(root))));
    const Entity folder = world.spawn();
    world.spawn(Transform2D{}, child_of(folder));
    const Entity gone = world.spawn();
    world.destroy(gone);

    expect_refused(root, root, ReparentResult::cycle, "cycle");
    expect_refused(root, leaf, ReparentResult::cycle, "cycle");
    expect_refused(gone, root, ReparentResult::dead_entity, "it is not alive");
    expect_refused(leaf, gone, ReparentResult::dead_parent, "the parent is not alive");
    expect_refused(leaf, world.spawn(Transform2D{}), ReparentResult::other_domain, "Transform2D");
    expect_refused(folder, root, ReparentResult::other_domain, "one of its children");
}

TEST_F(Reparent, AnEntityWithNoTransformGainsOne) {
    const Entity parent = world.spawn(Transform2D{.position = {3, 4}});
    const Entity stays = world.spawn();
    const Entity follows = world.spawn();

    expect_pose_kept(stays, parent);
    reparent(world, follows, parent, Keep::local_transform);
    EXPECT_EQ(world.get<Transform2D>(stays).position, glm::vec2(-3, -4));
    EXPECT_EQ(world.get<Transform2D>(follows), Transform2D{});
}

TEST_F(Reparent, BetweenParentsThatDifferOnlyInPositionTheRestStaysToTheBit) {
    const Entity wheel = world.spawn(Transform2D{{1, 0}, 100, {0.1F, -0.3F}});

    reparent(world, wheel, world.spawn(Transform2D{.position = {5, 0}}));
    EXPECT_EQ(world.get<Transform2D>(wheel), (Transform2D{{-4, 0}, 100, {0.1F, -0.3F}}));
}

TEST_F(Reparent, AnObserverSeesTheLinkAndTheTransformChangeTogether) {
    const Entity box = world.spawn(at(1));
    std::vector<float> seen;
    const Subscription watch = world.on_set<Transform3D>(
        [&](Entity entity) { seen.push_back(world_position(world, entity).x); });

    reparent(world, box, world.spawn(at(10)));
    reparent(world, box, {});
    EXPECT_EQ(seen, (std::vector<float>{10, 1, 1}));
}

TEST_F(Reparent, InADeferredScopeItWaitsAndUsesThePosesOfItsTurn) {
    const Entity box = world.spawn(at(1));
    Entity cart;
    {
        const DeferScope scope(world);
        cart = world.spawn(at(10));
        world.set(box, at(2));
        reparent(world, box, cart);
        EXPECT_EQ(world.parent(box), Entity{});
    }

    EXPECT_EQ(world.parent(box), cart);
    EXPECT_EQ(world.get<Transform3D>(box), at(-8));
}

TEST_F(Reparent, OneThatHasBecomeImpossibleByItsTurnIsReportedAndSkipped) {
    std::string reported;
    world.set_error_handler([&](const Error& error) { reported += error.what(); });
    const Entity first = world.spawn(at(1));
    const Entity second = world.spawn(at(2));
    {
        const DeferScope scope(world);
        reparent(world, first, second);
        reparent(world, second, first);
    }

    EXPECT_THAT(reported, ::testing::HasSubstr("cycle"));
    EXPECT_EQ(world.parent(first), second);
    EXPECT_EQ(world.get<Transform3D>(second), at(2));
}

TEST_F(Reparent, AtOnceShowsInsideADeferredScope) {
    const Entity box = world.spawn(at(1));
    const Entity cart = world.spawn(at(10));
    {
        const DeferScope scope(world);
        detail::reparent_at_once(world, box, cart);
        EXPECT_EQ(world.parent(box), cart);
        EXPECT_EQ(world_position(world, box).x, 1);
        EXPECT_THAT([&] { detail::reparent_at_once(world, cart, box); }, fails_with("cycle"));
    }

    EXPECT_EQ(world.get<Transform3D>(box), at(-9));
}

} // namespace reparent_test
