#include "fixtures.hpp"

#include <functional>

namespace dirty_tracking_test {

using namespace fixtures;

/// Runs the query, which is what counts as having seen the changes.
Entities changes(const DynamicQuery& query) {
    Entities seen;
    query.each_rows([&](Rows rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            seen.push_back(rows.entity(row));
        }
    });
    return sorted(seen);
}

class DirtyTracking : public WorldTest {
protected:
    DirtyTracking() {
        changes(healths);
        changes(scores);
    }

    const Entity first = world.spawn(Health{}, Score{});
    const Entity second = world.spawn(Health{}, Score{});
    const Entity apart = world.spawn(Health{}, Score{}, Frozen{});

    const Query<Changed<Health>> healths = world.query<Changed<Health>>();
    const Query<Changed<Score>> scores = world.query<Changed<Score>>();
};

TEST_F(DirtyTracking, IsByColumnUnlessAComponentAsksForEntities) {
    world.get_mut<Health>(first);
    world.get_mut<Score>(first);

    EXPECT_EQ(changes(healths), (Entities{first, second}));
    EXPECT_EQ(changes(scores), Entities{first});
    EXPECT_EQ(changes(healths), Entities{});
    EXPECT_EQ(changes(scores), Entities{});
}

template <typename T>
std::vector<std::function<void()>> ways_to_write(World& world, Entity entity) {
    const auto query = world.query<T, Frozen>();
    const auto reader = world.query<const T, Frozen>();
    return {
        [=, &world] { world.set(entity, T{1}); },
        [=, &world] { world.set_if_different(entity, T{2}); },
        [=, &world] { world.try_get_mut<T>(entity); },
        [=, &world] { world.mark_dirty<T>(entity); },
        [=, &world] { world.mark_dirty(entity, type_of<T>()); },
        [=, &world] { world.accessor<T>().get_mut(entity); },
        [=, &world] { world.set_batch(Entities{entity}, T{3}); },
        [=, &world] {
            world.commands().set(entity, T{4});
            world.step(0);
        },
        [=] { query.each([](T&) {}); },
        [=] { query.parallel_each([](T&) {}); },
        [=] { reader.each_rows([](Rows rows) { rows.get_mut<T>(); }); },
    };
}

TEST_F(DirtyTracking, NoticesEveryWayToWrite) {
    for (const auto& write : ways_to_write<Health>(world, apart)) {
        write();
        EXPECT_EQ(changes(healths), Entities{apart});
    }
    for (const auto& write : ways_to_write<Score>(world, apart)) {
        write();
        EXPECT_EQ(changes(scores), Entities{apart});
    }
}

TEST_F(DirtyTracking, IgnoresReadsAndEqualValues) {
    world.get<Health>(first);
    world.query<const Health, const Score>().each([](const Health&, const Score&) {});
    world.query<Health, Score>().count();
    world.add<Health, Score>(first);
    world.set_if_different(first, Health{});
    {
        const DeferScope scope = world.defer();
        world.set_if_different(first, Score{});
    }

    EXPECT_EQ(changes(healths), Entities{});
    EXPECT_EQ(changes(scores), Entities{});
}

TEST_F(DirtyTracking, CountsArrivalAsAChangeAndFollowsAnEntityThatMoves) {
    const Entity added = world.spawn(Health{}, Score{}, Position{});
    EXPECT_EQ(changes(healths), Entities{added});
    EXPECT_EQ(changes(scores), Entities{added});

    world.get_mut<Health>(added);
    world.get_mut<Score>(added);
    world.set(added, Velocity{});
    EXPECT_EQ(changes(healths), Entities{added});
    EXPECT_EQ(changes(scores), Entities{added});
}

TEST_F(DirtyTracking, CoversSparseComponents) {
    const auto fires = world.query<Changed<Burning>>();
    world.set(first, Burning{});
    EXPECT_EQ(changes(fires), Entities{first});
    EXPECT_EQ(changes(fires), Entities{});

    world.get_mut<Burning>(first);
    EXPECT_EQ(changes(fires), Entities{first});
}

TEST_F(DirtyTracking, DoesNotShowAQueryItsOwnWritesButShowsThemToOthers) {
    const auto doubler = world.query<Score, Changed<Score>>();
    EXPECT_EQ(changes(doubler).size(), 3U);
    EXPECT_EQ(changes(doubler), Entities{});
    EXPECT_EQ(changes(scores).size(), 3U);
}

TEST_F(DirtyTracking, ShowsEachChangeOnceToAReaderThatRunsNeverOrThriceInAFrame) {
    Entities seen;
    Monitor monitor = world.query<Score>().monitor();
    monitor.poll();

    world.add_system({.phase = Phase::fixed_update}, [&](World&, float) {
        for (const Entity entity : changes(scores)) {
            seen.push_back(entity);
        }
        for (const Monitor::Change change : monitor.poll()) {
            seen.push_back(change.entity);
        }
    });

    world.get_mut<Score>(first);
    world.step(0);
    world.remove<Score>(second);
    world.step(0);
    EXPECT_EQ(seen, Entities{});

    world.step(3.0 / 60);
    EXPECT_EQ(world.clock().fixed_steps(), 3U);
    EXPECT_EQ(seen, (Entities{first, second}));
}

TEST(ALoopLeftEarly, StillMarksWhatItWroteAfterAReaderLooked) {
    World world;
    const Entity entity = world.spawn(Score{});
    const auto reader = world.query<Changed<Score>>();

    for (auto [scorer, score] : world.query<Score>()) {
        changes(reader);
        ++score.value;
        break;
    }

    EXPECT_EQ(changes(reader), Entities{entity});
    EXPECT_EQ(changes(reader), Entities{});
}

} // namespace dirty_tracking_test
