#include "fixtures.hpp"

#include <memory>

namespace prefabs_test {

using namespace fixtures;

struct Serial {
    int number = 0;
};

struct Cache {
    std::unique_ptr<int> data;
};

void describe(Reflect<Serial>& type) {
    type.unique();
}

void describe(Reflect<Cache>& type) {
    type.transient();
}

using Clones = WorldTest;
using Prefabs = WorldTest;

TEST_F(Clones, CopyOneEntityBesideTheOriginal) {
    const Entity parent = world.spawn();
    const Entity original = world.spawn(Title{"a"}, Burning{2}, Frozen{}, Name{"Crate"},
                                        child_of(parent), Link<Likes>{parent, {3}});
    world.spawn(child_of(original));

    const Entity copy = world.clone(original);
    world.get_mut<Title>(original).text = "b";

    EXPECT_EQ(world.types_of(copy), world.types_of(original));
    EXPECT_EQ(world.get<Title>(copy).text, "a");
    EXPECT_EQ(world.try_get<Likes>(copy, parent)->amount, 3);
    EXPECT_EQ(world.children(parent).to_vector(), (Entities{original, copy}));
    EXPECT_TRUE(world.children(copy).empty());
}

TEST_F(Clones, OfASubtreeReferToTheirOwnPartsAndToTheSameOutsiders) {
    const Entity outsider = world.spawn();
    const Entity dead = world.spawn();
    const Entity root = world.spawn();
    const Entity first = world.spawn(child_of(root));
    const Entity second = world.spawn(child_of(root), Disabled{});
    world.destroy(dead);
    world.set(root, Squad{second, {first, outsider, dead}});
    world.relate<Likes>(first, second);
    world.set_metadata(first, "boss", root);

    const Entity copy = world.clone_subtree(root);
    const Entities parts = world.children(copy).to_vector();

    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(world.get<Squad>(copy).leader, parts[1]);
    EXPECT_EQ(world.get<Squad>(copy).members, (Entities{parts[0], outsider, dead}));
    EXPECT_EQ(world.target<Likes>(parts[0]), parts[1]);
    EXPECT_EQ(world.metadata(parts[0], "boss")->as_entity(), copy);
    EXPECT_FALSE(world.enabled(parts[1]));
}

TEST_F(Clones, LeaveOutWhatIsUniqueAndRefuseWhatCannotBeCopied) {
    const Entity entity = world.spawn(Serial{1}, Cache{}, Health{});
    EXPECT_EQ(world.types_of(world.clone(entity)), std::vector{&type_of<Health>()});

    world.spawn(child_of(entity), std::make_unique<int>(1), Name{"Lock"});
    EXPECT_TRUE(fails([&] { world.clone_subtree(entity); }, {"Lock", "unique_ptr"}));
    EXPECT_EQ(world.size(), 3U);
}

TEST_F(Clones, OfADisabledEntitysChildDoNotStayDisabledElsewhere) {
    const Entity child = world.spawn(child_of(world.spawn(Disabled{})));

    EXPECT_FALSE(world.enabled(world.clone(child)));
    EXPECT_TRUE(world.enabled(world.instantiate(world.capture(child))));
}

TEST_F(Prefabs, AreRegisteredByNameAndSpawnedWithOverrides) {
    world.add_prefab("Crate", Prefab().set(Position{1, 2}, Health{10}));

    const Entity plain = world.spawn_prefab("Crate");
    const Entity moved = world.spawn_prefab("Crate", Position{5, 6}, Frozen{}, child_of(plain));

    EXPECT_EQ(world.get<Position>(plain), (Position{1, 2}));
    EXPECT_EQ(world.get<Position>(moved), (Position{5, 6}));
    EXPECT_EQ(world.get<Health>(moved).points, 10);
    EXPECT_EQ(world.parent(moved), plain);
    EXPECT_FALSE(world.has<Frozen>(world.spawn_prefab("Crate")));
    EXPECT_TRUE(fails([&] { world.spawn_prefab("Barrel"); }, {"\"Barrel\""}));
}

TEST_F(Prefabs, TakeOverridesOfSingleFields) {
    const Prefab prefab = Prefab().set(Position{1, 2});
    const auto with = [&](const char* component, const char* field, Value value) {
        const Value fields = Value::Object{{field, std::move(value)}};
        return world.instantiate(prefab, {}, Value::Object{{component, fields}});
    };

    EXPECT_EQ(world.get<Position>(with("Position", "y", 9)), (Position{1, 9}));
    EXPECT_TRUE(fails([&] { with("Position", "z", 9); }, {"no field \"z\""}));
    EXPECT_TRUE(fails([&] { with("Place", "y", 9); }, {"Place"}));
    EXPECT_EQ(world.room(), world.max_entities() - 1);
}

TEST_F(Prefabs, SpawnTreesWhosePartsReferToEachOtherEvenInAScope) {
    Prefab tank;
    const Entity turret = tank.add(tank.root(), Name{"Turret"});
    const Entity barrel = tank.add(turret, Name{"Barrel"}, Link<Targets>{tank.root()});
    tank.set(Squad{barrel, {}});

    Entity root;
    {
        const DeferScope scope = world.defer();
        world.instantiate(tank);
        root = world.instantiate(tank);
        EXPECT_EQ(world.size(), 0U);
    }

    const Entities parts = world.descendants(root).to_vector();
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(world.name(parts[1]), "Barrel");
    EXPECT_EQ(world.get<Squad>(root).leader, parts[1]);
    EXPECT_EQ(world.target<Targets>(parts[1]), root);
}

TEST_F(Prefabs, SpawnWholeOrNotAtAll) {
    Prefab knot;
    knot.set(Link<OwnedBy>{knot.add(knot.root())});

    EXPECT_TRUE(fails([&] { world.instantiate(knot); }, {"cycle"}));
    EXPECT_EQ(world.room(), world.max_entities());
}

TEST_F(Prefabs, RemapHandlesThatOnlyASerializerReaches) {
    const Entity outsider = world.spawn();
    Prefab line;
    line.set(Route{{line.add(line.root()), outsider}});

    const Entity first = world.spawn_prefab(line, Health{7});
    const Entity second = world.clone_subtree(first);

    for (const Entity root : {first, second}) {
        EXPECT_EQ(world.get<Route>(root).stops, (Entities{world.children(root).first(), outsider}));
        EXPECT_EQ(world.get<Health>(root).points, 7);
    }
}

} // namespace prefabs_test
