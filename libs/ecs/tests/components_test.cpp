#include "fixtures.hpp"

#include <memory>

namespace components_test {

using namespace fixtures;

using Components = WorldTest;

TEST_F(Components, AreAttachedReplacedAndRemovedWithoutDisturbingOthers) {
    const Entity first = world.spawn(Position{1, 2}, Title{"first"});
    const Entity second = world.spawn(Position{3, 4}, Title{"second"});

    world.set(first, Health{5}, Burning{6});
    world.set(first, Health{7});
    world.get_mut<Position>(first).x = 8;
    world.remove<Title, Frozen>(first);

    EXPECT_EQ(world.get<Position>(first), (Position{8, 2}));
    EXPECT_EQ(world.get<Health>(first).points, 7);
    EXPECT_TRUE((world.has<Position, Health, Burning>(first)));
    EXPECT_FALSE((world.has<Position, Title>(first)));
    EXPECT_EQ(world.get<Title>(second).text, "second");
}

TEST_F(Components, AddKeepsAValueThatIsThere) {
    const Entity entity = world.spawn(Health{5});
    world.add<Health, Position, Selected>(entity);

    EXPECT_EQ(world.get<Health>(entity).points, 5);
    EXPECT_TRUE((world.has<Position, Selected>(entity)));
}

TEST_F(Components, SeveralArriveOrLeaveInOneMove) {
    const Entity entity = world.spawn();
    const std::size_t before = table_count(world);

    world.set(entity, Position{}, Velocity{}, Health{});
    world.remove<Position, Velocity, Health>(entity);
    EXPECT_EQ(table_count(world), before + 1);
}

TEST_F(Components, ATagHasNoStorage) {
    const Entity entity = world.spawn(Frozen{}, Selected{});

    EXPECT_EQ(type_of<Frozen>().size, 0U);
    EXPECT_TRUE((world.has<Frozen, Selected>(entity)));
    world.remove<Frozen>(entity);
    world.remove<Selected>(entity);
    EXPECT_TRUE(world.types_of(entity).empty());
}

TEST_F(Components, AScalarNeedsNoStruct) {
    enum class Team : std::uint8_t { red, blue };
    const Entity entity = world.spawn(Team::blue, 2.5, std::string("text"));

    EXPECT_EQ(world.get<Team>(entity), Team::blue);
    EXPECT_EQ(world.get<double>(entity), 2.5);
    EXPECT_EQ(world.get<std::string>(entity), "text");
}

TEST_F(Components, ASparseValueMakesNoTableAndKeepsItsAddress) {
    const Entities entities = spawn_many(300);
    const std::size_t tables = table_count(world);
    world.set(entities[1], Burning{1});
    const Burning* address = &world.get<Burning>(entities[1]);

    world.set_batch(std::span(entities).subspan(2), Burning{2});
    world.remove<Burning>(entities[2]);
    EXPECT_EQ(table_count(world), tables);

    world.set(entities[1], Position{});
    EXPECT_EQ(&world.get<Burning>(entities[1]), address);
    EXPECT_EQ(address->heat, 1);
}

TEST_F(Components, AnAccessorFollowsItsEntitiesThroughEveryMove) {
    const Accessor<Health> healths = world.accessor<Health>();
    const Entity entity = world.spawn(Health{1});
    world.spawn_batch(1000, Health{2}, Frozen{});
    world.add<Frozen>(entity);

    healths.get_mut(entity).points += 10;
    EXPECT_EQ(healths.get(entity).points, 11);

    world.destroy(entity);
    EXPECT_FALSE(healths.has(entity));
    EXPECT_TRUE(fails([&] { healths.get(entity); }, {"Health", "not alive"}));
}

TEST_F(Components, AValueMayBeCopiedFromTheRowThatIsAboutToMove) {
    const Entity first = world.spawn(Title{std::string(100, 'a')});
    for (int i = 0; i < 100; ++i) {
        const Entity copy = world.spawn(world.get<Title>(first));
        world.set(copy, world.get<Title>(copy), Health{});
        ASSERT_EQ(world.get<Title>(copy).text, std::string(100, 'a'));
    }
}

TEST_F(Components, AreListedInTheOrderTheWorldMetThem) {
    world.declare<Burning>();
    const Entity parent = world.spawn(Disabled{});
    const Entity entity = world.spawn(Health{}, Burning{}, child_of(parent));

    EXPECT_EQ(world.types_of(entity),
              (std::vector{&type_of<ChildOf>(), &type_of<Burning>(), &type_of<Health>()}));
}

template <std::size_t size>
struct Bytes {
    unsigned char bytes[size];
};

template <std::size_t... sizes>
void expect_rows_of_these_sizes_move_whole(World& world) {
    const auto filled = []<std::size_t size>(Bytes<size> value, std::size_t seed) {
        for (std::size_t i = 0; i < size; ++i) {
            value.bytes[i] = static_cast<unsigned char>(seed * 101 + i);
        }
        return value;
    };

    Entities entities;
    for (std::size_t i = 0; i < 4; ++i) {
        entities.push_back(world.spawn(filled(Bytes<sizes>{}, i)...));
    }
    world.add<Frozen>(entities[2]);
    world.add<Frozen>(entities[0]);
    world.remove<Frozen>(entities[2]);
    world.destroy(entities[3]);

    for (std::size_t i = 0; i < 3; ++i) {
        const auto intact = [&]<std::size_t size>(const Bytes<size>& value) {
            return std::ranges::equal(value.bytes, filled(value, i).bytes);
        };
        EXPECT_TRUE((intact(world.get<Bytes<sizes>>(entities[i])) && ...));
    }
}

TEST_F(Components, OfEverySizeMoveWhole) {
    expect_rows_of_these_sizes_move_whole<1, 2, 3, 4, 7, 8, 12, 16, 17, 32, 33, 64, 65>(world);
    expect_rows_of_these_sizes_move_whole<4, 8, 12, 16>(world);
}

/// Everything that a component can do to be awkward: it is over-aligned, move-only, has no
/// default, points into itself, and counts its instances.
template <std::size_t alignment, Storage where>
struct alignas(alignment) Awkward {
    static constexpr Storage storage = where;
    static inline int instances = 0;

    explicit Awkward(int number) : value(std::make_unique<int>(number)) { arrive(); }
    Awkward(Awkward&& other) noexcept : value(std::move(other.value)) { arrive(); }
    Awkward& operator=(Awkward&&) = delete;

    ~Awkward() {
        EXPECT_EQ(self, this);
        --instances;
    }

    void arrive() {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(this) % alignment, 0U);
        ++instances;
    }

    std::unique_ptr<int> value;
    const Awkward* self = this;
};

template <typename T>
void expect_to_survive_every_path() {
    {
        World world;
        Entities entities;
        for (int i = 0; i < 20; ++i) {
            entities.push_back(i % 2 == 0 ? world.spawn(Health{i}, T(i))
                                          : world.commands().spawn(T(i), Health{i}));
        }
        world.step(0);

        world.query<const T>().each(
            [&](Entity entity, const T& old) { world.set(entity, T(*old.value + 100), Frozen{}); });
        world.destroy(entities[0]);
        world.remove<T>(entities[1]);
        world.commands().set(entities[0], T(-1));
        world.step(0);

        EXPECT_EQ(T::instances, 18);
        world.query<const T, const Health>().each([](const T& awkward, const Health& health) {
            EXPECT_EQ(*awkward.value, health.points + 100);
            EXPECT_EQ(awkward.self, &awkward);
        });

        EXPECT_TRUE(fails([&] { world.add<T>(entities[1]); }, {"Awkward", "no default"}));
        world.commands().spawn(T(-2));
    }
    EXPECT_EQ(T::instances, 0);
}

TEST(AwkwardComponents, AreAlignedEverywhereAndDestroyedOnce) {
    expect_to_survive_every_path<Awkward<64, Storage::table>>();
    expect_to_survive_every_path<Awkward<4096, Storage::table>>();
    expect_to_survive_every_path<Awkward<4096, Storage::sparse>>();
}

struct Inventory {
    static constexpr bool copyable = false;

    std::vector<std::unique_ptr<int>> items;
};

TEST_F(Components, MayHoldContainersOfWhatCannotBeCopied) {
    Inventory inventory;
    inventory.items.push_back(std::make_unique<int>(4));
    const Entity entity = world.spawn(std::move(inventory), std::make_unique<int>(5));

    EXPECT_EQ(*world.get<Inventory>(entity).items[0], 4);
    EXPECT_EQ(*world.get<std::unique_ptr<int>>(entity), 5);
}

TEST_F(Components, EveryColumnStartsOnACacheLine) {
    world.spawn_batch(5, Position{}, Bytes<3>{}, Health{});

    int tables = 0;
    world.query<Position, Bytes<3>, Health>().each_table([&](auto one, auto two,
                                                             std::span<Health> three) {
        for (const void* column : {static_cast<void*>(one.data()), static_cast<void*>(two.data()),
                                   static_cast<void*>(three.data())}) {
            EXPECT_EQ(reinterpret_cast<std::uintptr_t>(column) % 64, 0U);
        }
        ++tables;
    });
    EXPECT_EQ(tables, 1);
}

/// Destroys another entity when it goes, as a handle to a dependent object might.
struct Leash {
    Leash(World& owner, Entity held) : world(&owner), pet(held) {}
    Leash(Leash&& other) noexcept : world(other.world), pet(std::exchange(other.pet, {})) {}
    ~Leash() {
        if (pet) {
            world->destroy(pet);
        }
    }

    World* world;
    Entity pet;
};

TEST_F(Components, ADestructorMayChangeTheWorld) {
    const Entity flea = world.spawn(Leash(world, {}));
    const Entity dog = world.spawn(Leash(world, flea));
    const Entity walker = world.spawn(Leash(world, dog));
    world.spawn(Leash(world, world.spawn()));

    world.destroy(walker);
    EXPECT_FALSE(world.alive(flea));
    EXPECT_EQ(world.size(), 2U);
}

} // namespace components_test
