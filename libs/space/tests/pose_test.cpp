#include <troupe/space.hpp>

#include <gtest/gtest.h>

namespace troupe::pose_test {

TEST(Pose, AChildFollowsItsParentWithOrWithoutAPropagation) {
    World world;
    install_space(world);
    const Entity van = world.spawn(Transform2D{.position = {4, 0}});
    const Entity wheel = world.spawn(Transform2D{.position = {1, -1}}, child_of(van));
    EXPECT_EQ(world_position(world, wheel), glm::vec3(5, -1, 0));

    propagate(world);
    EXPECT_EQ(world_position(world, wheel), glm::vec3(5, -1, 0));

    world.get_mut<Transform2D>(van).position.x = 6;
    EXPECT_EQ(world_position(world, wheel), glm::vec3(7, -1, 0));
    EXPECT_EQ(find_in_radius(world, {7, -1, 0}, 0), std::vector{wheel});

    reparent(world, wheel, {});
    EXPECT_EQ(world.get<Transform2D>(wheel).position, glm::vec2(7, -1));
}

} // namespace troupe::pose_test
