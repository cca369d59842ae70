#include "fixtures.hpp"

#include <functional>

namespace requirements_test {

using namespace fixtures;

/// A diamond: a Ship requires a Body and an Engine, and both of those a Position.
struct Engine {};
struct Ship {};

void describe(Reflect<Engine>& type) {
    type.require<Position>().require(Burning{9});
}

void describe(Reflect<Ship>& type) {
    type.require<Engine>().require<Body>();
}

struct Hen {};
struct Egg {};
void describe(Reflect<Egg>& type);

void describe(Reflect<Hen>& type) {
    type.require<Egg>();
}

void describe(Reflect<Egg>& type) {
    type.require<Hen>();
}

using Requirements = WorldTest;

TEST_F(Requirements, AreTransitiveAndArriveOnceInOneMove) {
    int additions = 0;
    world.on_add<Position>([&](Entity) { ++additions; }).keep();
    const Entity entity = world.spawn();
    const std::size_t tables = table_count(world);

    world.set(entity, Ship{});

    EXPECT_TRUE((world.has<Engine, Body, Position, Burning>(entity)));
    EXPECT_EQ(additions, 1);
    EXPECT_EQ(table_count(world), tables + 1);
}

TEST_F(Requirements, PreferAnExplicitValueThenARulesThenTheDefault) {
    EXPECT_EQ(world.get<Position>(world.spawn(Ship{}, Position{1, 1})), (Position{1, 1}));
    EXPECT_EQ(world.get<Position>(world.spawn(Ship{})), (Position{7, 7}));
    EXPECT_EQ(world.get<Position>(world.spawn(Engine{}, Body{})), (Position{7, 7}));
    EXPECT_EQ(world.get<Position>(world.spawn(Engine{})), (Position{0, 0}));

    const Entity placed = world.spawn(Position{2, 2});
    world.add<Ship>(placed);
    EXPECT_EQ(world.get<Position>(placed), (Position{2, 2}));
}

TEST_F(Requirements, MayFormACycle) {
    EXPECT_TRUE(world.has<Hen>(world.spawn(Egg{})));
    EXPECT_TRUE(world.has<Egg>(world.spawn(Hen{})));
}

TEST_F(Requirements, HoldOnEveryPathByWhichAComponentArrives) {
    const auto blank = [&] { return world.spawn(Frozen{}); };
    world.add_prefab("body", Prefab().set(Body{}));

    const std::function<void()> paths[] = {
        [&] { world.spawn(Body{}); },
        [&] { world.spawn(Body{}); },
        [&] { world.set(blank(), Body{}); },
        [&] { world.add<Body>(blank()); },
        [&] { world.spawn_batch(1, Body{}); },
        [&] { world.spawn_each<Body>(1, [](std::size_t, Body&) {}); },
        [&] { world.set_batch(Entities{blank()}, Body{}); },
        [&] { world.commands().set(blank(), Body{}); },
        [&] { world.commands().spawn(Body{}); },
        [&] { world.spawn_prefab("body"); },
        [&] {
            const DeferScope scope = world.defer();
            world.set(blank(), Body{});
        },
        [&] {
            blank();
            world.query<Frozen>().set_all(Body{});
        },
    };
    for (const auto& path : paths) {
        path();
        world.step(0);
        EXPECT_EQ(world.get<Position>(world.query<Body>().first()), (Position{7, 7}))
            << "path " << &path - paths;
        world.clear();
    }
}

TEST_F(Requirements, ALateRuleIsHonouredEvenByASpawnThatHadBecomeRoutine) {
    world.destroy(world.spawn(Velocity{}));
    world.destroy(world.spawn(Velocity{}));
    world.require(type_of<Velocity>(), {&type_of<Health>()});

    EXPECT_TRUE(world.has<Health>(world.spawn(Velocity{})));
    const Entity entity = world.spawn();
    world.set(entity, Velocity{});
    EXPECT_TRUE(world.has<Health>(entity));
    EXPECT_EQ(world.requirements(type_of<Velocity>()), std::vector{&type_of<Health>()});
}

TEST_F(Requirements, ALateRuleThatAnEntityAlreadyBreaksIsRefused) {
    world.spawn(Velocity{}, Disabled{}, Name{"Stray"});

    EXPECT_TRUE(fails([&] { world.require(type_of<Velocity>(), {&type_of<Health>()}); },
                      {"too late", "Velocity", "Health", "Stray"}));
    EXPECT_FALSE(world.has<Health>(world.spawn(Velocity{})));
}

TEST_F(Requirements, OneThatCannotBeMetIsRefusedByName) {
    struct Licence {
        explicit Licence(int) {}
        int number = 0;
    };
    world.require(type_of<Frozen>(), {&type_of<Licence>()});

    EXPECT_TRUE(fails([&] { world.spawn(Frozen{}); }, {"Licence", "no default"}));
    EXPECT_TRUE(world.alive(world.spawn(Frozen{}, Licence(1))));
    EXPECT_TRUE(fails([&] { world.require(type_of<Title>(), {&type_of<Likes>()}); }, {"Likes"}));
}

} // namespace requirements_test
