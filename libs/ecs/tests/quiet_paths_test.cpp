// The shortcuts against the general path, which an observer forces a world to take.

#include "fixtures.hpp"

namespace quiet_paths_test {

using namespace fixtures;

template <std::size_t number>
struct Numbered {
    std::size_t value = number;
};

struct alignas(32) Wide {
    int value = 0;
};

struct Aim {
    Entity at;
};

void describe(Reflect<Aim>& type) {
    type.field("at", &Aim::at);
}

/// Random changes to components of every size that a copy treats apart. Returns all that is left.
std::string churn(bool observed) {
    World world;
    std::vector<const Type*> types;
    for (const std::size_t size : {1, 3, 4, 7, 8, 12, 15, 16, 17, 32, 33, 64, 65, 200}) {
        types.push_back(&world.define({.name = "Bytes" + std::to_string(size),
                                       .like = &world.define_array(type_of<char>(), size)}));
        if (observed) {
            world.observe(ComponentEvent::add, *types.back(), [](Entity, Entity, const void*) {})
                .keep();
        }
    }

    Random dice(9);
    Entities entities(12);
    for (int round = 0; round < 3000; ++round) {
        Entity& entity = entities[dice() % entities.size()];
        const Type& type = *types[dice() % types.size()];

        std::string bytes(type.size, '\0');
        std::ranges::generate(bytes, [&] { return static_cast<char>(dice()); });
        const Item item{&type, bytes.data()};

        if (const std::uint64_t choice = dice() % 20; !world.alive(entity)) {
            entity = world.spawn_items({&item, 1});
        } else if (choice == 0) {
            world.destroy(entity);
        } else if (choice < 10) {
            world.remove(entity, type);
        } else {
            world.set_items(entity, {&item, 1});
        }
    }

    std::string left;
    for (const Entity entity : world.query<>().entities()) {
        left += world.label(entity);
        for (const Type* type : world.types_of(entity)) {
            left.append(static_cast<const char*>(world.try_get(entity, *type)), type->size);
        }
    }
    return left;
}

using QuietPaths = WorldTest;

TEST_F(QuietPaths, MoveValuesOfEverySizeAsTheGeneralPathDoes) {
    EXPECT_EQ(churn(false), churn(true));
}

TEST_F(QuietPaths, ALongRunOfDeferredSetsMeetsEveryKindOfEntity) {
    Entities entities;
    for (int i = 0; i < 3000; ++i) {
        entities.push_back(i % 500 == 7   ? world.spawn(Health{})
                           : i % 300 == 9 ? world.spawn(Title{"not trivial"})
                                          : world.spawn(Position{static_cast<float>(i), 0}));
    }

    {
        const auto scope = world.defer();
        world.destroy(entities[20]);
        for (const Entity entity : entities) {
            world.set(entity, Health{static_cast<int>(entity.index())});
        }
        world.set(entities[0], Health{-1});
        world.set(entities[1], Wide{5});
    }

    EXPECT_EQ(world.query<Health>().count(), 2999U);
    EXPECT_EQ(world.get<Wide>(entities[1]).value, 5);
    world.query<const Health, Optional<const Position>>().each(
        [](Entity entity, const Health& health, const Position* at) {
            ASSERT_EQ(health.points, entity.index() == 0 ? -1 : static_cast<int>(entity.index()));
            ASSERT_TRUE(at == nullptr || at->x == static_cast<float>(entity.index()));
        });
}

TEST_F(QuietPaths, ObserversAnswerEachSetOfARunBeforeTheNext) {
    const Entities entities = spawn_many(2);
    const auto observer = world.on_add<Health>([&](Entity) { world.destroy(entities[1]); });

    world.commands().set(entities[0], Health{});
    world.commands().set(entities[1], Health{});
    const auto counter = world.on_set<Health>([&](Entity) { log.emplace_back("set"); });
    world.step(0);

    EXPECT_EQ(log, Log{"set"});
}

TEST_F(QuietPaths, PendingHandlesInARunAreResolved) {
    const Entities shooters = {world.spawn(Health{}), world.spawn(Health{})};
    world.declare<Aim>();

    world.query<const Health>().parallel_each([&](Entity shooter, const Health&) {
        const Entity mark = world.spawn();
        world.commands().set(shooter, Aim{mark});
        world.commands().set(mark, Aim{shooter});
    });
    world.step(0);

    for (const Entity shooter : shooters) {
        EXPECT_EQ(world.get<Aim>(world.get<Aim>(shooter).at).at, shooter);
    }
}

TEST_F(QuietPaths, AnInlineSpawnFollowsATableThatGrewAnotherWay) {
    const Entity first = world.spawn(Health{1});
    world.spawn(Health{2});
    world.reserve<Health>(1000);
    const Entity last = world.spawn(Health{3});

    EXPECT_EQ(world.get<Health>(first).points, 1);
    EXPECT_EQ(world.get<Health>(last).points, 3);
}

TEST_F(QuietPaths, TypesThatShareASlotAreStillToldApart) {
    // Defined types take every slot in front, and so send the compiled ones behind.
    for (int i = 0; i < 4000; ++i) {
        world.define({.name = "Filler" + std::to_string(i)});
    }

    const Entity entity = world.spawn(Numbered<1>{}, Numbered<2>{});
    world.set(entity, Numbered<3>{});
    world.remove<Numbered<1>>(entity);

    EXPECT_FALSE(world.has<Numbered<1>>(entity));
    EXPECT_EQ(world.get<Numbered<2>>(entity).value, 2U);
    EXPECT_EQ(world.get<Numbered<3>>(entity).value, 3U);
}

} // namespace quiet_paths_test
