// The calls that the pages for users of EnTT and flecs offer, and the differences that they state.

#include <troupe/ecs.hpp>

#include <gtest/gtest.h>

#include <array>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace coming_from_test {

using troupe::Entity, troupe::World;
using Entities = std::vector<Entity>;

struct Fuel {
    int litres = 0;
};

struct Engine {
    int power = 0;
};

struct Parked {};

struct Leak {
    static constexpr auto storage = troupe::Storage::sparse;

    int rate = 0;
};

struct Tows {
    static constexpr auto storage = troupe::Storage::relationship;

    int rope = 0;
};

struct Rides {
    static constexpr auto storage = troupe::Storage::relationship;
};

void describe(troupe::Reflect<Engine>& type) {
    type.name("Engine").field("power", &Engine::power).require(Fuel{40});
}

void describe(troupe::Reflect<Rides>& type) {
    type.name("Rides").exclusive().cascade();
}

Entities listed(const troupe::EntityRange& range) {
    Entities entities;
    for (const Entity entity : range) {
        entities.push_back(entity);
    }
    return entities;
}

TEST(ComingFrom, AnIndexIsRecycledAndAHandleIsNot) {
    static_assert(sizeof(Entity) == 8 && !std::is_move_constructible_v<World>);
    World world;
    const Entity first = world.spawn();
    world.destroy(first);
    const Entity second = world.spawn();

    EXPECT_EQ(first.generation(), 1U);
    EXPECT_EQ(second.index(), first.index());
    EXPECT_NE(second.bits(), first.bits());
    EXPECT_FALSE(world.alive(first) || world.alive(Entity{}) || world.alive(world.promise()));
}

TEST(ComingFrom, MisuseThrowsOrDoesNothing) {
    World world;
    const Entity van = world.spawn(Fuel{5});
    const Entity wheel = world.spawn(troupe::child_of(van));

    world.add<Fuel, Parked>(van);
    world.remove<Engine>(van);
    EXPECT_TRUE((world.has<Fuel, Parked>(van)));
    EXPECT_EQ(world.accessor<Fuel>().get(van).litres, 5);
    EXPECT_EQ(world.try_get_mut<Engine>(van), nullptr);
    EXPECT_THROW(world.get<Engine>(van), troupe::Error);
    EXPECT_THROW(world.set_parent(van, wheel), troupe::Error);

    world.destroy(van);
    world.destroy(wheel);
    EXPECT_EQ(world.size(), 0U);
}

TEST(ComingFrom, ALoopDefersAndAListOfEntitiesDoesNot) {
    World world;
    const Entity van = world.spawn(Fuel{});
    const auto fuelled = world.query<const Fuel>();

    for (auto [entity, fuel] : fuelled) {
        world.add<Parked>(entity);
        EXPECT_FALSE(world.has<Parked>(entity) || world.alive(world.spawn()));
    }
    EXPECT_TRUE(world.has<Parked>(van));

    for (const Entity entity : fuelled.entities()) {
        world.remove<Parked>(entity);
        EXPECT_FALSE(world.has<Parked>(entity));
    }
}

TEST(ComingFrom, ASparseValueStaysWhereItIs) {
    World world;
    const Entity first = world.spawn(Leak{1});
    const Entity second = world.spawn(Leak{2});
    const Leak* kept = &world.get<Leak>(second);

    world.destroy(first);
    world.set(second, Fuel{});
    world.spawn_batch(5000, Leak{3});
    EXPECT_EQ(&world.get<Leak>(second), kept);
}

TEST(ComingFrom, QueriesLeaveOutDisabledSubtreesUnlessAsked) {
    World world;
    std::array<Entity, 3> vans;
    world.spawn_batch(vans, Parked{});
    world.set_batch(vans, Fuel{7});
    world.set_parent(vans[1], vans[0]);
    world.set_enabled(vans[0], false);

    const auto parked = world.query<troupe::With<Parked>, troupe::Without<Leak>>();
    EXPECT_EQ(parked.count(), 1U);
    EXPECT_EQ(parked.first(), vans[2]);
    EXPECT_FALSE(parked.contains(vans[1]));
    EXPECT_EQ(world.query(troupe::Filter().with(troupe::type_of<Fuel>())).count(), 1U);

    world.query<Fuel, troupe::IncludeDisabled>().remove_all<Fuel>();
    EXPECT_FALSE(world.has<Fuel>(vans[1]));
    parked.destroy_all();
    EXPECT_EQ(world.size(), 2U);
    world.destroy_batch(vans);
    EXPECT_EQ(world.size(), 0U);
}

TEST(ComingFrom, ObserversHearOfSetsAndOnlyChangedSeesWritesInPlace) {
    std::string heard;
    {
        World world;
        world.on_add<Fuel>([&](Entity, const Fuel& fuel) { heard += std::to_string(fuel.litres); })
            .keep();
        world.on_set<Fuel>([&](Entity) { heard += " set"; }).keep();
        world.on_remove<Fuel>([&](Entity) { heard += " removed"; }).keep();
        world.on_set<Fuel>([&](Entity) { heard += " dropped"; }).cancel();

        const Entity van = world.spawn(Fuel{9});
        const auto changed = world.query<troupe::Changed<Fuel>>();
        changed.each([](Entity) {});
        EXPECT_EQ(changed.count(), 0U);

        world.get_mut<Fuel>(van).litres = 8;
        world.mark_dirty<Fuel>(van);
        EXPECT_EQ(changed.count(), 1U);
        EXPECT_EQ(world.query<Fuel>().monitor().poll().size(), 1U);
    }
    EXPECT_EQ(heard, "9 set removed");
}

TEST(ComingFrom, EmplacingAResourceReplacesIt) {
    World world;
    EXPECT_EQ(world.try_resource<Fuel>(), nullptr);
    world.set_resource(Fuel{1});
    world.emplace_resource<Fuel>(Fuel{2});

    EXPECT_EQ(world.resource<Fuel>().litres, 2);
    EXPECT_TRUE(world.query<Fuel>().empty());
}

TEST(ComingFrom, LinksSplitNoTableAndMatchOnce) {
    World world;
    const Entity cart = world.spawn();
    const Entity boat = world.spawn();
    const Entity van = world.spawn(Fuel{});
    world.spawn(Fuel{}, troupe::child_of(cart));
    world.relate(van, boat, Tows{3});
    world.relate<Tows>(van, cart);

    std::vector<std::size_t> runs;
    world.query<Fuel>().each_table([&](std::span<Fuel> fuel) { runs.push_back(fuel.size()); });
    EXPECT_EQ(runs, std::vector<std::size_t>{2});
    EXPECT_EQ(world.query<troupe::With<Tows>>().entities(), Entities{van});
    EXPECT_EQ(world.query<Fuel>().related_to<Tows>(cart).entities(), Entities{van});
    EXPECT_EQ(listed(world.targets<Tows>(van)), (Entities{boat, cart}));

    world.unrelate<Tows>(van, boat);
    EXPECT_TRUE(world.has<Tows>(van) && !world.has<Tows>(van, boat));
}

TEST(ComingFrom, TraitsAreGivenInADescription) {
    World world;
    const Entity van = world.spawn(Engine{90});
    const Entity bus = world.spawn();
    const Entity rider = world.spawn();
    world.relate<Rides>(rider, bus);
    world.relate<Rides>(rider, van);

    EXPECT_EQ(world.get<Fuel>(van).litres, 40);
    EXPECT_EQ(listed(world.sources<Rides>(bus)), Entities{});
    world.destroy(van);
    EXPECT_FALSE(world.alive(rider));
}

TEST(ComingFrom, AnInstanceIsACopyAndNamesMayRepeat) {
    World world;
    world.add_prefab("van", troupe::Prefab().set(troupe::Name{"Van"}, Fuel{1}));
    const Entity van = world.spawn_prefab("van");
    world.add_prefab("van", troupe::Prefab().set(Fuel{2}));

    EXPECT_EQ(world.get<Fuel>(van).litres, 1);
    EXPECT_EQ(world.name(world.clone(van)), "Van");
    EXPECT_EQ(world.query<Fuel>().count(), 2U);
}

TEST(ComingFrom, APlainSystemChangesTheWorldAtOnceAndTheFixedStepCatchesUp) {
    troupe::ThreadPool pool(2);
    World world;
    world.set_executor(&pool);
    const Entity van = world.spawn(Fuel{});

    world.add_parallel_system<Fuel>({.phase = troupe::Phase::fixed_update},
                                    [](float, Fuel& fuel) { ++fuel.litres; });
    world.add_system({}, [](World& game, float) { EXPECT_TRUE(game.alive(game.spawn())); });

    world.clock().set_time_scale(3);
    world.step(world.clock().fixed_step());
    EXPECT_EQ(world.get<Fuel>(van).litres, 3);
    EXPECT_EQ(world.size(), 2U);
}

} // namespace coming_from_test
