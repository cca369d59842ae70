#include "allocations.hpp"
#include "fixtures.hpp"

#include <mutex>

namespace labels_test {

using namespace fixtures;

using Names = WorldTest;
using MetadataStore = WorldTest;
using Resources = WorldTest;

TEST_F(Names, AreSetReadAndGoWithTheEntity) {
    const Entity entity = world.spawn();
    EXPECT_EQ(world.name(entity), "");

    world.set_name(entity, "Player 1");
    EXPECT_EQ(world.name(entity), "Player 1");
    world.set_name(entity, "");
    EXPECT_FALSE(world.has<Name>(entity));

    world.set_name(entity, "Player 2");
    world.destroy(entity);
    EXPECT_EQ(world.name(world.spawn()), "");
}

TEST_F(MetadataStore, HoldsNestedValuesByKeyAndGoesWithTheLastKey) {
    const Entity entity = world.spawn();
    const Value info = Value::Object{{"avatar", "fox"}, {"items", Value::Array{1, 2.5, entity}}};
    world.set_metadata(entity, "info", info);
    world.set_metadata(entity, "prompt", "Open");

    EXPECT_EQ(*world.metadata(entity, "info"), info);
    EXPECT_EQ(world.metadata(entity, "other"), nullptr);

    world.erase_metadata(entity, "info");
    EXPECT_EQ(world.metadata(entity, "prompt")->as_string(), "Open");
    world.erase_metadata(entity, "prompt");
    EXPECT_FALSE(world.has<Metadata>(entity));
}

TEST_F(MetadataStore, KeepsEveryKeySetInOneScopeAndGoesWithTheEntity) {
    Entity entity;
    {
        const DeferScope scope = world.defer();
        entity = world.spawn();
        world.set_metadata(entity, "a", 1);
        world.set_metadata(entity, "b", 2);
    }
    EXPECT_EQ(world.get<Metadata>(entity).members, Value(Value::Object{{"a", 1}, {"b", 2}}));

    world.destroy(entity);
    EXPECT_EQ(world.metadata(world.spawn(), "a"), nullptr);
    EXPECT_TRUE(fails([&] { world.set_metadata(entity, "a", 1); }, {"not alive"}));
}

TEST(Labels, CostNothingForEntitiesWithoutThem) {
    const auto bytes_for_a_crowd = [](bool label_the_first) {
        World world;
        const Entity first = world.spawn();
        if (label_the_first) {
            world.set_name(first, "First");
            world.set_metadata(first, "key", 1);
        }

        const std::size_t before = allocations::live_bytes();
        world.spawn_batch(50'000, Position{});
        return static_cast<double>(allocations::live_bytes() - before);
    };
    EXPECT_NEAR(bytes_for_a_crowd(true), bytes_for_a_crowd(false), 10'000);
}

TEST_F(Resources, AreOneValueOfATypeForTheWholeWorld) {
    EXPECT_EQ(world.try_resource<Health>(), nullptr);
    EXPECT_TRUE(fails([&] { world.resource<Health>(); }, {"no resource Health"}));

    world.set_resource(Health{1});
    world.set_resource(Health{2});
    ++world.resource<Health>().points;
    EXPECT_EQ(std::as_const(world).resource<Health>().points, 3);
    EXPECT_TRUE(world.query<Health>().empty());

    world.remove_resource<Health>();
    EXPECT_EQ(world.try_resource<Health>(), nullptr);
}

TEST_F(Resources, NeedNotBeMovable) {
    std::mutex& built = world.emplace_resource<std::mutex>();
    EXPECT_EQ(&world.resource<std::mutex>(), &built);
}

TEST(ResourceLifetime, OutlastsTheEntities) {
    int seen = 0;
    {
        World world;
        world.spawn(Health{});
        world.on_remove<Health>([&](Entity) { seen = world.resource<Score>().value; }).keep();
        world.set_resource(Score{7});
    }
    EXPECT_EQ(seen, 7);
}

} // namespace labels_test
