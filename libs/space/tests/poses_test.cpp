#include <troupe/space.hpp>
#include <troupe/space/pose.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>

namespace poses_test {

using namespace troupe;

TEST(Poses, ABatchIsWhatEachEntityGivesWhetherOrNotTheyAreCached) {
    World world;
    install_space(world);
    const Entity parent = world.spawn(Transform2D{{1, 2}, 0.5F});
    const std::array all{world.spawn(Transform3D{{1, 2, 3}, from_euler({0.1F, 0.2F, 0.3F})}),
                         parent, world.spawn(), world.spawn(Transform2D{{3, 0}}),
                         world.spawn(IsoTransform{{4, 5}, 6})};
    world.set_parent(all[3], parent);

    const auto expect_agreement = [&] {
        std::array<std::uint32_t, 5> indices{};
        std::array<WorldPose, 5> poses;
        std::ranges::transform(all, indices.begin(), &Entity::index);
        world_poses(world, indices, poses);

        for (std::size_t i = 0; i < all.size(); ++i) {
            EXPECT_EQ(poses[i], world_pose(world, all[i])) << i;
        }
    };

    for (int round = 0; round < 2; ++round) {
        expect_agreement();
        propagate(world);
        expect_agreement();

        world.get_mut<Transform2D>(parent).rotation += 1;
        world.remove<Transform3D>(all[0]);
    }
}

} // namespace poses_test
