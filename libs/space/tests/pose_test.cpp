#include "stage.hpp"

#include <limits>
#include <numbers>

namespace pose_test {

using namespace troupe;
using namespace troupe::testing;

using Pose = Stage;

constexpr float quarter_turn = std::numbers::pi_v<float> / 2;

TEST_F(Pose, IsCurrentBeforeAnyStepAndAfterEveryWrite) {
    const Entity van = world.spawn(Transform2D{.position = {4, 0}});
    const Entity wheel = world.spawn(Transform2D{.position = {1, -1}}, child_of(van));
    EXPECT_EQ(world_position(world, wheel), glm::vec3(5, -1, 0));

    for (const float x : {5.0F, 6.0F, 7.0F}) {
        world.get_mut<Transform2D>(van).position.x = x;
        EXPECT_EQ(world_position(world, wheel), glm::vec3(x + 1, -1, 0));

        propagate(world);
        EXPECT_EQ(world_position(world, wheel), glm::vec3(x + 1, -1, 0));
    }
}

TEST_F(Pose, ScalesThenTurnsThenMoves) {
    const Entity arm =
        world.spawn(Transform3D{{10, 0, 0}, from_euler({0, 0, quarter_turn}), {2, 3, 4}});
    const Entity hand = world.spawn(at(1, 1, 1), child_of(arm));

    const WorldPose wanted{{0, 2, 0}, {-3, 0, 0}, {0, 0, 4}, {7, 2, 4}};
    EXPECT_LT(difference(world_pose(world, hand), wanted), 1e-6);
    EXPECT_EQ(wanted.apply({1, 1, 1}), glm::vec3(4, 4, 8));
}

TEST_F(Pose, KeepsTheShearOfATurnUnderAStretch) {
    const Entity wide = world.spawn(Transform2D{.scale = {2, 1}});
    const Entity turned = world.spawn(Transform2D{.rotation = quarter_turn / 2}, child_of(wide));

    const WorldPose pose = world_pose(world, turned);
    EXPECT_NEAR(glm::dot(pose.x_axis, pose.y_axis), -1.5, 1e-6);
}

TEST_F(Pose, AddsTilesAndHeights) {
    const Entity tower = world.spawn(IsoTransform{{3, 4}, 1, {2, 2}});
    const Entity flag = world.spawn(IsoTransform{{1, 0}, 5}, child_of(tower));

    EXPECT_EQ(world_pose(world, flag), (WorldPose{.position = {4, 4, 6}}));
}

TEST_F(Pose, StartsAgainFromTheOriginBelowAParentWithNoTransformOrAnotherKind) {
    const Entity root = world.spawn(at(100));
    const Entity folder = world.spawn(child_of(root));
    const Entity filed = world.spawn(at(1), child_of(folder));
    const Entity flat = world.spawn(Transform2D{.position = {2, 0}}, child_of(root));

    EXPECT_EQ(world_pose(world, folder), WorldPose{});
    EXPECT_EQ(world_position(world, filed).x, 1);
    EXPECT_EQ(world_position(world, flat).x, 2);
}

TEST_F(Pose, ComesApartIntoTheTransformThatMadeIt) {
    const Transform3D solid{{1, 2, 3}, from_euler({0.1F, 0.2F, 0.3F}), {-2, 3, 4}};
    const Transform3D found = world_pose(world, world.spawn(solid)).to_3d();
    EXPECT_EQ(found.position, solid.position);
    EXPECT_LT(glm::distance(found.scale, solid.scale), 1e-5);
    EXPECT_NEAR(std::abs(glm::dot(found.rotation, solid.rotation)), 1, 1e-6);

    const Transform2D flat =
        world_pose(world, world.spawn(Transform2D{{1, 2}, 3, {-4, 5}})).to_2d();
    EXPECT_NEAR(flat.rotation, 3, 1e-6);
    EXPECT_LT(glm::distance(flat.scale, {-4, 5}), 1e-5);
}

TEST_F(Pose, OfADeadEntityIsAnError) {
    const Entity gone = world.spawn(at(1));
    world.destroy(gone);

    EXPECT_THAT([&] { world_pose(world, gone); }, fails_with("not alive"));
    EXPECT_EQ(try_world_pose(world, gone), std::nullopt);
    EXPECT_EQ(domain_of(world, gone), TransformDomain::none);
}

TEST_F(Pose, CanBeReadInAWorldThatNeverInstalledTheLayer) {
    World bare;
    const Entity child = bare.spawn(at(1), child_of(bare.spawn(at(2))));

    EXPECT_EQ(world_position(bare, child).x, 3);
}

TEST_F(Pose, SettingAWorldPositionUndoesTheParents) {
    const std::vector<Entity> children{
        world.spawn(dice.transform_3d(), child_of(world.spawn(dice.transform_3d()))),
        world.spawn(dice.transform_2d(), child_of(world.spawn(dice.transform_2d()))),
        world.spawn(dice.iso_transform(), child_of(world.spawn(dice.iso_transform())))};

    for (const Entity child : children) {
        set_world_position(world, child, {7, 8, 9});

        const glm::vec3 wanted(7, 8, world.has<Transform2D>(child) ? 0 : 9);
        EXPECT_LT(glm::distance(world_position(world, child), wanted), 1e-5);
    }
}

TEST_F(Pose, AWorldPositionThatCannotBeReachedChangesNothing) {
    const Entity loose = world.spawn(at(1));
    const Entity pressed =
        world.spawn(at(1), child_of(world.spawn(Transform3D{.scale = {1, 0, 1}})));
    const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());

    EXPECT_THAT([&] { set_world_position(world, loose, nowhere); }, fails_with("not finite"));
    EXPECT_THAT([&] { set_world_position(world, pressed, {1, 1, 1}); },
                fails_with("scale is zero"));
    EXPECT_THAT([&] { set_world_position(world, world.spawn(), {}); }, fails_with("no transform"));
    EXPECT_FALSE(try_set_world_position(world, Entity{}, {}));

    EXPECT_EQ(world.get<Transform3D>(loose), at(1));
    EXPECT_EQ(world.get<Transform3D>(pressed), at(1));
}

TEST_F(Pose, RotationsAreAuthoredAsEulerAngles) {
    const FieldView& view = world.find_type("Transform3D")->description().field("rotation")->view;
    const glm::vec3 angles(0.1F, 0.2F, 0.3F);
    glm::quat stored;
    view.write(&stored, &angles);

    EXPECT_EQ(view.type->description().length, 3U);
    EXPECT_EQ(stored, from_euler(angles));
}

} // namespace pose_test
