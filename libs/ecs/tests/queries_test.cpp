#include "fixtures.hpp"

namespace queries_test {

using namespace fixtures;

class Queries : public WorldTest {
protected:
    template <typename... Terms>
    Entities matches() {
        return sorted(world.query<Terms...>().entities());
    }

    const Entity still = world.spawn(Position{1, 0});
    const Entity moving = world.spawn(Position{2, 0}, Velocity{10, 0});
    const Entity frozen = world.spawn(Position{3, 0}, Velocity{20, 0}, Frozen{});
    const Entity burning = world.spawn(Position{4, 0}, Burning{5});
    const Entity hidden = world.spawn(Position{5, 0}, Velocity{30, 0}, Disabled{});
};

TEST_F(Queries, PassEachMatchsValuesWithOrWithoutItsHandle) {
    const auto movers = world.query<Position, const Velocity>();
    movers.each([](Position& position, const Velocity& velocity) { position.x += velocity.x; });

    Entities visited;
    movers.each([&](Entity entity, Position&, const Velocity&) { visited.push_back(entity); });

    EXPECT_EQ(visited, (Entities{moving, frozen}));
    EXPECT_EQ(world.get<Position>(moving).x, 12);
    EXPECT_EQ(world.get<Position>(frozen).x, 23);
    EXPECT_EQ(world.get<Position>(hidden).x, 5);
}

TEST_F(Queries, PassWholeColumnsATableAtATime) {
    world.spawn_batch(9, Position{}, Velocity{1, 0});

    std::vector<std::size_t> sizes;
    world.query<Position, Optional<const Velocity>>().each_table(
        [&](Rows rows, std::span<Position> positions, std::span<const Velocity> velocities) {
            EXPECT_EQ(&world.get<Position>(rows.entity(0)), positions.data());
            EXPECT_EQ(rows.get<Velocity>().size(), velocities.size());
            EXPECT_EQ(rows.has<Frozen>(), rows.entity(0) == frozen);
            sizes.insert(sizes.end(), {positions.size(), velocities.size()});
        });

    EXPECT_EQ(sizes, (std::vector<std::size_t>{2, 0, 10, 10, 1, 1}));
}

TEST_F(Queries, FilterByWithWithoutAndAnyOfInEitherStorage) {
    EXPECT_EQ((matches<Position, With<Velocity, Frozen>>()), Entities{frozen});
    EXPECT_EQ((matches<Position, Without<Frozen, Burning>>()), (Entities{still, moving}));
    EXPECT_EQ((matches<AnyOf<Frozen, Burning>>()), (Entities{frozen, burning}));
    EXPECT_EQ((matches<AnyOf<Frozen, Burning>, AnyOf<Velocity, Health>>()), Entities{frozen});
    EXPECT_EQ((matches<Burning>()), Entities{burning});
    EXPECT_EQ((matches<Without<Position>>()), Entities{});
}

TEST_F(Queries, PassAnOptionalAsAPointer) {
    float sum = 0;
    world.query<const Position, Optional<const Velocity>, Optional<Burning>>().each(
        [&](const Position& position, const Velocity* velocity, Burning* fire) {
            sum += position.x + (velocity != nullptr ? velocity->x : 0);
            sum += fire != nullptr ? 100.0F * static_cast<float>(fire->heat) : 0;
        });
    EXPECT_EQ(sum, 540);
}

TEST_F(Queries, PassSparseValuesBesideTheirOwnRows) {
    world.set(frozen, Burning{6});
    world.set(still, Burning{7});
    const auto fires = world.query<const Position, const Burning>();

    int each = 0;
    int by_table = 0;
    fires.each([&](const Position& position, const Burning& fire) {
        each += static_cast<int>(position.x) * fire.heat;
    });
    fires.each_table([&](std::span<const Position> positions, std::span<const Burning> heats) {
        by_table += static_cast<int>(positions.back().x) * heats.back().heat;
    });

    EXPECT_EQ(each, 4 * 5 + 3 * 6 + 1 * 7);
    EXPECT_EQ(by_table, each);
}

TEST_F(Queries, LeaveOutTheDisabledUnlessAsked) {
    const Entity inside = world.spawn(Velocity{}, child_of(hidden));

    EXPECT_EQ((matches<Velocity>()), (Entities{moving, frozen}));
    EXPECT_EQ((matches<Velocity, IncludeDisabled>()), (Entities{moving, frozen, hidden, inside}));
    EXPECT_EQ((matches<Disabled>()), Entities{hidden});
}

TEST_F(Queries, MatchRelationshipsByAnyTargetOrByOne) {
    world.relate(still, moving, Likes{1});
    world.relate(still, frozen, Likes{2});
    world.relate(burning, frozen, Likes{3});
    world.set_parent(burning, moving);

    const auto placed = world.query<Position>();
    EXPECT_EQ((matches<Likes>()), (Entities{still, burning}));
    EXPECT_EQ((matches<Likes, Without<ChildOf>>()), Entities{still});
    EXPECT_EQ(placed.related_to<Likes>(frozen).entities(), (Entities{still, burning}));
    EXPECT_EQ(placed.related_to<ChildOf>(moving).related_to<Likes>(frozen).entities(),
              Entities{burning});

    int amounts = 0;
    world.query<const Likes>().each([&](const Likes& first) { amounts += first.amount; });
    EXPECT_EQ(amounts, 1 + 3);

    const auto admirers = placed.related_to<Likes>(frozen);
    world.destroy(frozen);
    world.relate(still, world.spawn(), Likes{});
    EXPECT_TRUE(admirers.empty());
}

TEST_F(Queries, NoticeTablesMadeAfterThem) {
    const auto healthy = world.query<Health>();
    EXPECT_TRUE(healthy.empty());

    world.set(frozen, Health{});
    EXPECT_EQ(healthy.count(), 1U);
    EXPECT_TRUE(healthy.contains(frozen));
    EXPECT_FALSE(healthy.contains(still));
    EXPECT_FALSE(healthy.contains({}));
}

TEST_F(Queries, CanBeBuiltAtRunTime) {
    const Type* const either[] = {&type_of<Velocity>(), &type_of<Burning>()};
    const Type& position = *world.find_type("Position");
    const DynamicQuery query =
        world.query(Filter().write(position).any_of(either).without(type_of<Frozen>()));

    query.each_rows([&](Rows rows) {
        for (std::size_t row = 0; row < rows.size(); ++row) {
            static_cast<Position*>(rows.column_mut(position))[row].y = 1;
        }
    });

    EXPECT_EQ(sorted(query.entities()), (Entities{moving, burning}));
    EXPECT_EQ(world.get<Position>(burning).y, 1);
    EXPECT_EQ(world.get<Position>(still).y, 0);
}

TEST_F(Queries, CanBeLeftEarlyThroughACursor) {
    const auto placed = world.query<const Position>();
    for (QueryCursor cursor(placed); cursor.next();) {
        world.destroy(cursor.rows().entity(0));
        EXPECT_TRUE(world.alive(still));
        break;
    }

    EXPECT_FALSE(world.alive(still));
    EXPECT_FALSE(world.deferring());
}

TEST_F(Queries, Nest) {
    const auto placed = world.query<const Position>();

    int pairs = 0;
    placed.each([&](const Position&) {
        placed.each([&](Entity other, const Position&) {
            world.destroy(other);
            ++pairs;
        });
    });

    EXPECT_EQ(pairs, 16);
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Queries, AreRangesOfWhatEachWouldPass) {
    std::vector<std::pair<Entity, int>> heats;
    for (auto [entity, at, pace, fire] :
         world.query<Position, Optional<const Velocity>, Optional<Burning>, Without<Frozen>>()) {
        at.x += pace != nullptr ? pace->x : 0;
        heats.emplace_back(entity, fire != nullptr ? fire->heat : 0);
    }

    EXPECT_EQ(heats, (decltype(heats){{still, 0}, {burning, 5}, {moving, 0}}));
    EXPECT_EQ(world.get<Position>(moving).x, 12);
    EXPECT_EQ(world.get<Position>(frozen).x, 3);

    const auto none = world.query<Title>();
    EXPECT_TRUE(none.begin() == none.end());
}

TEST_F(Queries, DeferChangesUntilALoopOverThemIsLeft) {
    for (auto [entity] : world.query<With<Velocity>>()) {
        world.destroy(entity);
        EXPECT_TRUE(world.alive(entity));
        break;
    }

    EXPECT_FALSE(world.alive(moving));
    EXPECT_TRUE(world.alive(frozen));
    EXPECT_FALSE(world.deferring());
}

TEST_F(Queries, ReadAConstWorld) {
    const World& view = world;
    float total = 0;
    view.query<const Velocity, Frozen>().each([&](const Velocity& pace) { total += pace.x; });

    EXPECT_EQ(total, 20);
}

} // namespace queries_test
