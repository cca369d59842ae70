#include "pose_cache.hpp"
#include "stage.hpp"

#include <atomic>
#include <limits>

namespace radius_test {

using namespace troupe;
using namespace troupe::testing;

class Radius : public Stage {
protected:
    std::vector<Entity> plain_search(const std::vector<Entity>& all, glm::vec3 center,
                                     float radius) {
        std::vector<Entity> found = all;
        std::erase_if(found, [&](Entity entity) {
            return glm::distance(glm::dvec3(world_position(world, entity)), glm::dvec3(center)) >
                   radius;
        });
        return found;
    }

    void scatter(std::size_t count) {
        world.spawn_each<Transform3D>(count, [&](std::size_t, Transform3D& transform) {
            transform.position = dice.in_cube(50);
        });
    }
};

TEST_F(Radius, IncludesItsEdgeAndMeasuresWorldOrigins) {
    const Entity edge = world.spawn(at(13, 4));
    const Entity child = world.spawn(at(-90), child_of(world.spawn(at(100))));
    world.spawn(Transform3D{.position = {16, 0, 0}, .scale = glm::vec3(50)});

    EXPECT_EQ(find_in_radius(world, {10, 0, 0}, 5), (std::vector{edge, child}));
    EXPECT_EQ(find_in_radius(world, {10, 0, 0}, 0), std::vector{child});
}

TEST_F(Radius, FindsTheDisabledAndThoseWithNoTransformButNotTheDead) {
    const Entity bare = world.spawn(Disabled{});
    const Entity asleep = world.spawn(Transform2D{.position = {1, 0}}, Disabled{});
    const Entity gone = world.spawn(at(1));
    EXPECT_EQ(find_in_radius(world, {}, 1), (std::vector{bare, asleep, gone}));

    world.destroy(gone);
    const Entity heir = world.spawn();
    EXPECT_EQ(find_in_radius(world, {1, 0, 0}, 0), std::vector{asleep});
    EXPECT_EQ(find_in_radius(world, {}, 0), (std::vector{bare, heir}));
}

TEST_F(Radius, TakesAnyFiniteArgumentsAndNoOthers) {
    constexpr float largest = std::numeric_limits<float>::max();
    constexpr float infinite = std::numeric_limits<float>::infinity();
    const Entity far = world.spawn(at(1e38F));
    world.spawn(at(std::numeric_limits<float>::quiet_NaN()));

    EXPECT_EQ(find_in_radius(world, {largest, 0, 0}, largest), std::vector{far});
    EXPECT_THAT([&] { find_in_radius(world, {}, -1); }, fails_with("radius"));
    EXPECT_THAT([&] { find_in_radius(world, {}, infinite); }, fails_with("radius"));
    EXPECT_THAT([&] { find_in_radius(world, {0, infinite, 0}, 1); }, fails_with("center"));
}

TEST_F(Radius, AgreesWithAPlainSearchWhileTheWorldChanges) {
    scatter(3000);
    std::size_t matches = 0;

    for (int round = 0; round < 30; ++round) {
        // Enough searches for the index to build a grid, which the changes then wear out.
        for (int search = 0; search < 40; ++search) {
            find_in_radius(world, dice.in_cube(50), 8);
        }

        std::vector<Entity> all = everyone();
        for (int change = 0; change < 10; ++change) {
            const Entity entity = all[dice.below(all.size())];
            world.try_set(entity, Transform3D{.position = dice.in_cube(50)});
            world.try_set_parent(entity, all[dice.below(all.size())]);
            world.remove<Transform3D>(all[dice.below(all.size())]);
            world.destroy(all[dice.below(all.size())]);
        }
        scatter(15);

        all = everyone();
        const glm::vec3 center = dice.in_cube(round % 3 == 0 ? 5 : 50);
        const std::vector<Entity> wanted = plain_search(all, center, 16);
        ASSERT_EQ(find_in_radius(world, center, 16), wanted) << round;
        matches += wanted.size();
    }
    EXPECT_GT(matches, 500U);
}

TEST_F(Radius, ParallelSystemsMaySearch) {
    world.set_executor(&threads);
    scatter(2000);
    world.spawn();
    const std::vector<Entity> all = everyone();

    world.add_system({.access = Access().write<Transform3D>()}, [&](World&, float) {
        world.query<Transform3D>().each([](Transform3D& transform) { transform.position.x += 1; });
        EXPECT_EQ(find_in_radius(world, {}, 20), plain_search(all, {}, 20));
    });

    std::atomic<int> searches = 0;
    for (const float x : {0.0F, 30.0F}) {
        world.add_system({.access = Access().read<WorldPose>()}, [&, x](World&, float) {
            const std::vector<Entity> wanted = plain_search(all, {x, 0, 0}, 9);
            for (int search = 0; search < 50; ++search, ++searches) {
                EXPECT_EQ(find_in_radius(world, {x, 0, 0}, 9), wanted);
            }
        });
    }

    for (int frame = 0; frame < 4; ++frame) {
        world.step(0);
    }
    EXPECT_EQ(searches, 400);
}

TEST_F(Radius, TheScheduleBuildsTheGridThatParallelSearchesCallFor) {
    scatter(5000);
    const auto& cache = world.resource<detail::PoseCache>();
    std::vector<bool> had_grid;

    world.add_system({.access = Access().read<WorldPose>()}, [&](World&, float) {
        const detail::PointIndex* points = cache.share_points();
        had_grid.push_back(points != nullptr && points->has_grid());

        for (int search = 0; points != nullptr && search < 100; ++search) {
            find_in_radius(world, dice.in_cube(50), 4);
        }
    });

    for (int frame = 0; frame < 4; ++frame) {
        world.query<Transform3D>().each([](Transform3D& transform) { transform.position.x += 1; });
        world.step(0);
    }
    EXPECT_EQ(had_grid, (std::vector{false, false, true, true}));
}

} // namespace radius_test
