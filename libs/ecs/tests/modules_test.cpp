#include "fixtures.hpp"
#include "modules/plugin.hpp"
#include "modules/without_exceptions.hpp"

namespace modules {

namespace {

struct Private {
    int value = 0;
};

} // namespace

struct NarrowClash {
    int value;
};

void describe(troupe::Reflect<NarrowClash>& type) {
    type.name("Clash");
}

} // namespace modules

namespace modules_test {

using namespace fixtures;
using namespace modules;

using SharedLibraries = WorldTest;

TEST_F(SharedLibraries, ShareOneStorageForATypeWhicheverUsesItFirst) {
    world.set_resource(Resource{5});
    const Entity entity = world.spawn();
    decorate(world, entity);
    world.spawn(Shared{10});

    EXPECT_EQ(world.get<Shared>(entity).value, 5);
    EXPECT_EQ(sum_shared(world), 15);

    world.remove<Shared>(entity);
    EXPECT_EQ(sum_shared(world), 10);
}

TEST_F(SharedLibraries, KeepTheirPrivateTypesOfOneNameApart) {
    world.set_resource(Resource{});
    const Entity entity = world.spawn(Private{1});
    decorate(world, entity);

    EXPECT_EQ(world.get<Private>(entity).value, 1);
    EXPECT_EQ(world.types_of(entity).size(), 3U);
}

TEST_F(SharedLibraries, ThatDisagreeOnATypeAreReported) {
    world.spawn(NarrowClash{});
    EXPECT_TRUE(fails([&] { use_clashing_type(world); }, {"two libraries disagree", "Clash"}));
    EXPECT_EQ(world.size(), 1U);
}

TEST(CodeWithoutExceptions, HasTryFormsForWhatCanFailOnGoodCode) {
    EXPECT_EQ(count_refusals_without_exceptions(), 3);
}

TEST(CodeWithoutExceptions, TellsTheHandlerOfMisuseAndAborts) {
    EXPECT_DEATH(misuse_without_exceptions(), "handled: entity 0v1 has no .*Fuel");
}

TEST(CodeWithoutExceptions, DoesNotTakeTheScopeGuardFromCodeWithThem) {
    World world;
    const Entity entity = world.spawn(Fuel{2});
    burn_without_exceptions(world, [](Fuel& fuel) { --fuel.litres; });
    EXPECT_EQ(world.get<Fuel>(entity).litres, 1);

    const Burner explode = [](Fuel&) { throw Error("bang"); };
    EXPECT_TRUE(fails([&] { world.query<Fuel>().each(explode); }, {"bang"}));
    EXPECT_FALSE(world.deferring());
}

} // namespace modules_test
