#include "every_target.hpp"
#include "stage.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <atomic>
#include <functional>

namespace propagation_test {

using namespace troupe;
using namespace troupe::testing;

struct Marker {};

/// Counts the times that it is asked for threads.
class CountingExecutor final : public Executor {
public:
    [[nodiscard]] std::size_t concurrency() const override { return 4; }

    /// Backwards, which no job may mind.
    void run(std::size_t count, FunctionRef<void(std::size_t)> job) override {
        ++runs;
        while (count > 0) {
            job(--count);
        }
    }

    int runs = 0;
};

class Propagation : public Stage {
protected:
    /// What is read before and after must agree to the bit.
    void expect_propagating_changes_no_pose(const std::vector<Entity>& entities) {
        const std::vector<WorldPose> before = poses_of(entities);
        propagate(world);
        EXPECT_TRUE(poses_of(entities) == before);
    }

    void give_random_transform(Entity entity) {
        if (dice.one_in(8)) {
            world.set(entity, dice.transform_2d());
        } else if (dice.one_in(8)) {
            world.set(entity, dice.iso_transform());
        } else {
            world.set(entity, dice.transform_3d());
        }
    }

    /// Every way there is to change a pose, given two live entities.
    std::vector<std::function<void(Entity, Entity)>> edits() {
        return {
            [this](Entity, Entity) { give_random_transform(world.spawn()); },
            [this](Entity one, Entity) { world.spawn(dice.transform_3d(), child_of(one)); },
            [this](Entity one, Entity) { world.spawn(dice.transform_2d(), child_of(one)); },
            [this](Entity one, Entity) { world.spawn(child_of(one)); },
            [this](Entity one, Entity) {
                world.spawn_batch(3, dice.transform_3d(), child_of(one));
            },
            [this](Entity, Entity) { world.spawn_batch(3, dice.transform_3d()); },
            [this](Entity one, Entity) { world.clone(one); },
            [this](Entity one, Entity) { world.instantiate(world.capture(one)); },
            [this](Entity one, Entity) { world.destroy(one); },
            [this](Entity one, Entity) { give_random_transform(one); },
            [this](Entity one, Entity) { world.remove<Transform3D>(one); },
            [this](Entity one, Entity) { world.remove<Transform2D, IsoTransform>(one); },
            [this](Entity one, Entity) { world.set(one, Marker{}); },
            [this](Entity one, Entity) { world.set_enabled(one, dice.one_in(2)); },
            [this](Entity one, Entity) { world.set_parent(one, {}); },
            [this](Entity one, Entity other) { world.try_set_parent(one, other); },
            [this](Entity one, Entity other) { std::ignore = try_reparent(world, one, other); },
            [this](Entity one, Entity) { try_set_world_position(world, one, dice.in_cube(5)); },
            [this](Entity one, Entity other) {
                world.set_batch(std::vector{one, other}, dice.transform_3d());
            },
            [this](Entity one, Entity other) {
                world.remove_batch<Transform3D>(std::vector{one, other});
            },
            [this](Entity, Entity) { world.query<With<Marker>>().set_all(dice.transform_2d()); },
            [this](Entity, Entity) { world.query<With<Marker>>().remove_all<Transform3D>(); },
            [this](Entity, Entity) {
                world.query<Transform3D, With<Marker>>().each(
                    [&](Transform3D& transform) { transform = dice.transform_3d(); });
            },
            [this](Entity one, Entity) {
                world.commands().set(one, dice.transform_3d());
                world.step(0);
            },
        };
    }

    /// Long runs of neighbours in each domain and in none. Most parents are a little older than
    /// their children, and a few are anywhere. In the second half, a few have changed tables, lost
    /// their transform or died.
    std::vector<Entity> plant_orderly_forest(std::size_t size) {
        std::vector<Entity> nodes;
        while (nodes.size() < size) {
            const std::uint32_t kind = dice.below(6);

            for (std::uint32_t left = dice.below(1500); left > 0; --left) {
                const Entity node = kind == 0   ? world.spawn()
                                    : kind == 1 ? world.spawn(dice.iso_transform())
                                    : kind == 2 ? world.spawn(dice.transform_2d())
                                                : world.spawn(dice.transform_3d());
                if (nodes.size() >= 100 && !dice.one_in(4)) {
                    world.set_parent(node, nodes[nodes.size() - 1 - dice.below(100)]);
                }
                nodes.push_back(node);
            }
        }

        for (std::size_t move = 0; move < size / 100; ++move) {
            world.try_set_parent(nodes[dice.below(size)], nodes[dice.below(size)]);
        }

        const auto late_node = [&] { return nodes[size / 2 + dice.below(size / 2)]; };
        for (std::size_t change = 0; change < size / 400; ++change) {
            world.try_set(late_node(), Marker{});
            world.remove<Transform3D>(late_node());
            if (const Entity node = late_node(); world.children(node).empty()) {
                world.destroy(node);
            }
        }

        std::erase_if(nodes, [&](Entity node) { return !world.alive(node); });
        return nodes;
    }

    void shift_all(float x) {
        world.query<Transform3D>().each([=](Transform3D& solid) { solid.position.x = x; });
        world.query<Transform2D>().each([=](Transform2D& flat) { flat.position.x = x; });
        world.query<IsoTransform>().each([=](IsoTransform& tiled) { tiled.tile.x = x; });
    }

    /// Trees in which a parent is as often younger than its child as older, in several tables.
    std::vector<Entity> plant_tangled_forest(std::size_t size) {
        std::vector<Entity> nodes(size);
        world.spawn_batch(std::span(nodes), Transform3D{});

        for (std::size_t node = 0; node < size; ++node) {
            std::swap(nodes[node], nodes[node + dice.below(size - node)]);
            world.set(nodes[node], dice.transform_3d());
            if (dice.one_in(50)) {
                world.set(nodes[node], Marker{});
            }
            if (node > 10) {
                world.set_parent(nodes[node], nodes[dice.below(node)]);
            }
        }
        return nodes;
    }
};

TEST_F(Propagation, AgreesWithPlainProductsOfTheChainUnderRandomEdits) {
    const auto all_edits = edits();

    for (int round = 0; round < 600 && !HasFailure(); ++round) {
        SCOPED_TRACE(round);
        for (std::uint32_t left = 1 + dice.below(4); left > 0; --left) {
            while (world.size() < 40) {
                give_random_transform(world.spawn());
            }

            const std::vector<Entity> all = everyone();
            const Entity one = all[dice.below(all.size())];
            const Entity other = all[dice.below(all.size())];
            if (all.size() > 150) {
                world.destroy(one);
            } else {
                all_edits[dice.below(all_edits.size())](one, other);
            }
        }

        const std::vector<Entity> all = everyone();
        for (const Entity entity : all) {
            ASSERT_LT(difference(world_pose(world, entity), plain_matrix(world, entity)), 1e-4)
                << world.label(entity);
        }
        if (!dice.one_in(3)) {
            expect_propagating_changes_no_pose(all);
        }
    }
}

// Runs of neighbours take a quicker path, which must notice every kind of exception among them.
TEST_F(Propagation, OneOddEntityAnywhereInAnOrderlyTreeIsNoticed) {
    using Oddity = void (*)(World&, Entity odd, Entity younger);
    const std::vector<Oddity> oddities{
        [](World& tree, Entity odd, Entity) { tree.set(odd, Marker{}); },
        [](World& tree, Entity odd, Entity) { tree.remove<Transform3D>(odd); },
        [](World& tree, Entity odd, Entity) { tree.destroy(odd); },
        [](World& tree, Entity odd, Entity) { tree.set_parent(odd, {}); },
        [](World& tree, Entity odd, Entity younger) { tree.try_set_parent(odd, younger); },
        [](World& tree, Entity odd, Entity) {
            tree.remove<Transform3D>(odd);
            tree.set(odd, Transform2D{.position = {1, 2}});
        },
    };

    for (std::size_t trial = 0; trial < 8 * oddities.size(); ++trial) {
        World tree;
        std::vector<Entity> nodes{tree.spawn(dice.transform_3d())};
        for (std::size_t node = 1; node < 300; ++node) {
            nodes.push_back(tree.spawn(dice.transform_3d(), child_of(nodes[(node - 1) / 2])));
        }

        const std::size_t odd = 1 + dice.below(200);
        oddities[trial % oddities.size()](tree, nodes[odd], nodes[odd + 1 + dice.below(70)]);
        propagate(tree);

        std::erase_if(nodes, [&](Entity node) { return !tree.alive(node); });
        for (const Entity node : nodes) {
            ASSERT_LT(difference(world_pose(tree, node), plain_matrix(tree, node)), 1e-4) << trial;
        }
    }
}

TEST_F(Propagation, GivesTheSameBitsOnAnyNumberOfThreads) {
    const std::vector<Entity> nodes = plant_tangled_forest(40'000);
    propagate(world);
    const std::vector<WorldPose> alone = poses_of(nodes);

    CountingExecutor counting;
    for (Executor* executor : std::initializer_list<Executor*>{&threads, &counting}) {
        // Wrong poses first, so that one that is skipped or computed too early shows.
        world.set_executor(nullptr);
        world.query<Transform3D>().each([](Transform3D& transform) { transform.scale *= 2; });
        propagate(world);

        world.set_executor(executor);
        world.query<Transform3D>().each([](Transform3D& transform) { transform.scale /= 2; });
        propagate(world);
        EXPECT_TRUE(poses_of(nodes) == alone);
    }

    EXPECT_GT(counting.runs, 0);
    world.set_executor(nullptr);
}

TEST_F(Propagation, RunsGiveWhatSingleReadsGiveOnEveryInstructionSetAndExecutor) {
    const std::vector<Entity> nodes = plant_orderly_forest(24'000);
    shift_all(1);
    const std::vector<WorldPose> wanted = poses_of(nodes);

    CountingExecutor counting;
    const auto check_with = [&](Executor* executor) {
        world.set_executor(executor);
        shift_all(2);
        propagate(world);

        shift_all(1);
        propagate(world);
        EXPECT_TRUE(poses_of(nodes) == wanted);
        world.set_executor(nullptr);
    };

    on_every_target([&] { check_with(nullptr); });
    check_with(&threads);
    check_with(&counting);
    EXPECT_GT(counting.runs, 0);
}

TEST_F(Propagation, ReachesTheDescendantsOfWhatMovedOnThreadsToo) {
    world.set_executor(&threads);
    const std::vector<Entity> nodes = plant_tangled_forest(60'000);
    propagate(world);

    for (std::size_t node = 30'000; node < 50'000; ++node) {
        world.get_mut<Transform3D>(nodes[node]).position.x += 1;
    }
    expect_propagating_changes_no_pose(nodes);
}

// A write that is not marked shows whether a pose was computed again.
TEST_F(Propagation, LeavesAloneWhatDidNotMoveUntilTheCacheIsInvalidated) {
    world.spawn_batch(100, at(0));
    const Entity mover = world.spawn(at(1));
    const Entity sleeper = world.spawn(at(2));
    propagate(world);

    const_cast<Transform3D&>(world.get<Transform3D>(sleeper)).position.x = 20;
    world.get_mut<Transform3D>(mover).position.x = 10;
    propagate(world);
    EXPECT_EQ(world_position(world, mover).x, 10);
    EXPECT_EQ(world_position(world, sleeper).x, 2);

    invalidate_poses(world);
    EXPECT_EQ(world_position(world, sleeper).x, 20);
    EXPECT_EQ(find_in_radius(world, {20, 0, 0}, 1), std::vector{sleeper});
    EXPECT_EQ(world_position(world, sleeper).x, 20);
}

TEST_F(Propagation, PosesAndSearchesFollowARestoreToASmallerWorld) {
    World earlier;
    const Entity root = earlier.spawn(at(10));
    const Entity child = earlier.spawn(at(1), child_of(root));

    world.spawn_batch(5000, at(11));
    ASSERT_EQ(find_in_radius(world, {11, 0, 0}, 0).size(), 5000U);

    detail::impose(world, detail::survey(earlier), detail::Reactions::drop);
    EXPECT_EQ(world_position(world, root).x, 10);
    EXPECT_EQ(find_in_radius(world, {11, 0, 0}, 0), std::vector{child});

    world.get_mut<Transform3D>(root).position.x = 20;
    EXPECT_EQ(find_in_radius(world, {21, 0, 0}, 0), std::vector{child});
}

TEST_F(Propagation, RunsBeforeASystemThatDeclaresItReadsPoses) {
    const Entity entity = world.spawn(at(1));
    world.add_system({.access = Access().read<WorldPose>()}, [](World&, float) {});
    world.step(0);

    const_cast<Transform3D&>(world.get<Transform3D>(entity)).position.x = 2;
    EXPECT_EQ(world_position(world, entity).x, 1) << "the step should have cached it";
}

TEST_F(Propagation, ParallelReadersSeeWhatAnEarlierSystemWrote) {
    world.set_executor(&threads);
    const Entity root = world.spawn(at(0));
    world.spawn_batch(1000, at(0, 1), Marker{}, child_of(root));

    world.add_system({.access = Access().write<Transform3D>()},
                     [&](World&, float) { world.get_mut<Transform3D>(root).position.x += 1; });

    std::atomic<int> sum = 0;
    const auto followers = world.query<With<Marker>>();
    for (int reader = 0; reader < 2; ++reader) {
        world.add_system({.access = Access().read<WorldPose>()}, [&](World&, float) {
            followers.parallel_each(
                [&](Entity entity) { sum += static_cast<int>(world_position(world, entity).x); },
                100);
        });
    }

    world.step(0);
    world.step(0);
    EXPECT_EQ(sum, 2 * 1000 * (1 + 2));
}

TEST_F(Propagation, InsideALoopItDoesNotHideTheWritesThatFollow) {
    const Entity root = world.spawn(at(0));
    const Entity child = world.spawn(at(0), child_of(root));

    world.query<Transform3D>().each([&](Entity entity, Transform3D& transform) {
        propagate(world);
        transform.position.x = 1;
        EXPECT_EQ(world_position(world, entity).x, entity == root ? 1 : 2);
    });
    EXPECT_EQ(world_position(world, child).x, 2);
}

TEST_F(Propagation, WritesAndReadsMayAlternate) {
    const std::vector<Entity> nodes = plant_tangled_forest(2000);

    for (int turn = 0; turn < 1000; ++turn) {
        const Entity read = nodes[dice.below(nodes.size())];
        const Entity parent = world.parent(read);
        world.set(parent ? parent : read, dice.transform_3d());
        ASSERT_LT(difference(world_pose(world, read), plain_matrix(world, read)), 1e-4);

        if (dice.one_in(10)) {
            propagate(world);
        }
    }
}

// Each link's parent is younger than it, so the whole chain is climbed before any is computed.
TEST_F(Propagation, FollowsAChainAMillionDeep) {
    std::vector<Entity> chain(1'000'000);
    world.spawn_batch(std::span(chain), IsoTransform{.height = 1});
    for (std::size_t link = 1; link < chain.size(); ++link) {
        world.set_parent(chain[link - 1], chain[link]);
    }
    EXPECT_EQ(world_position(world, chain.front()).z, 1'000'000);

    propagate(world);
    EXPECT_EQ(world_position(world, chain.front()).z, 1'000'000);

    world.get_mut<IsoTransform>(chain[400'000]).height = 2;
    propagate(world);
    EXPECT_EQ(world_position(world, chain.front()).z, 1'000'001);
}

// So many that their positions are streamed to the spatial index.
TEST_F(Propagation, CarriesAHugeFamily) {
    world.set_executor(&threads);
    const Entity hub = world.spawn(at(0));
    std::vector<Entity> spokes(270'000);
    world.spawn_batch(std::span(spokes), at(0, 1), child_of(hub));
    EXPECT_EQ(find_in_radius(world, {5, 1, 0}, 0).size(), 0U);

    world.get_mut<Transform3D>(hub).position.x = 5;
    EXPECT_EQ(find_in_radius(world, {5, 1, 0}, 0).size(), spokes.size());
}

} // namespace propagation_test
