#include "checks.hpp"

#include <troupe/space.hpp>

#include <hwy/targets.h>

#include <cstring>
#include <set>

namespace state_hash_test {

using namespace game;

struct Padded {
    bool flag = true;
    double number = 2;
};

void describe(Reflect<Padded>& type) {
    type.name("Padded").field("flag", &Padded::flag).field("number", &Padded::number);
}

/// Turning trees whose world poses feed back into the state, with spawns from parallel code.
std::uint64_t hash_of_a_run(std::size_t threads) {
    ThreadPool pool(threads);
    World world({.seed = 7, .executor = &pool});
    install_space(world);

    Entities nodes;
    for (std::size_t i = 0; i < 20'000; ++i) {
        const auto x = static_cast<float>(world.random().real());
        const Transform3D local{{x, 1, 2}, from_euler({x, 0.5F, 1})};
        nodes.push_back(
            i % 100 == 0
                ? world.spawn(local, Position{})
                : world.spawn(local, Position{}, child_of(nodes[i - i % 100 + (i % 100 - 1) / 3])));
    }

    const auto turning = world.query<Transform3D, const Position>();
    world.add_system({.access = turning.access()}, [turning](World&, float dt) {
        turning.parallel_each([dt](Transform3D& local, const Position& seen) {
            local.rotation = from_euler({seen.x * dt, seen.y, 0.25F});
        });
    });

    const auto seeing = world.query<Position>();
    world.add_system({.access = seeing.access().read<WorldPose>()}, [seeing](World& in, float) {
        seeing.parallel_each([&](Entity entity, Position& seen) {
            const glm::vec3 at = world_position(in, entity);
            seen = {at.x, at.y};
            if (entity.index() % 997 == 0) {
                in.relate(entity, in.spawn(Health{static_cast<int>(at.z * 100)}), Likes{});
            }
        });
    });

    world.declare<Health>();
    world.declare<Likes>();
    for (int frame = 0; frame < 3; ++frame) {
        world.step(1.0 / 60);
    }
    return state_hash(world);
}

// CI runs these built by g++ with optimisation, and by clang without.
constexpr std::uint64_t hash_of_the_run = 11974181026463637523U;
constexpr std::uint64_t hash_of_the_sample = 14407436881697458351U;

TEST(StateHash, IsPinnedOnAnyNumberOfThreads) {
    for (const std::size_t threads : {1, 2, 8}) {
        EXPECT_EQ(hash_of_a_run(threads), hash_of_the_run) << threads << " threads";
    }
}

TEST(StateHash, IsPinnedOnEveryVectorTarget) {
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
        hwy::SetSupportedTargetsForTest(left);
        EXPECT_EQ(hash_of_a_run(1), hash_of_the_run) << hwy::TargetName(left & -left);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(StateHash, IsPinnedForEveryKindOfValueWhicheverTypesCameFirst) {
    World as_met;
    Game declared_first;
    populate(as_met);
    populate(declared_first);

    EXPECT_EQ(state_hash(as_met), hash_of_the_sample);
    EXPECT_EQ(state_hash(declared_first), hash_of_the_sample);
}

TEST(StateHash, IgnoresPaddingAndWhatIsTransient) {
    World world;
    const Entity entity = world.spawn(Padded{});
    const std::uint64_t before = state_hash(world);

    std::memset(reinterpret_cast<char*>(&world.get_mut<Padded>(entity)) + 1, 0x5a, 7);
    world.set(entity, Cached{3});

    EXPECT_EQ(state_hash(world), before);
}

TEST(StateHash, ChangesWithEveryPartOfTheState) {
    using Change = std::function<void(World&, Entity hero, Entity dog)>;
    const Change changes[] = {
        [](World&, Entity, Entity) {},
        [](World& world, Entity hero, Entity) { world.get_mut<Position>(hero).y = 2; },
        [](World& world, Entity hero, Entity) { world.get_mut<Diary>(hero).text += ' '; },
        [](World& world, Entity hero, Entity) { world.get_mut<Diary>(hero).rival.reset(); },
        [](World& world, Entity hero, Entity) { world.get_mut<Diary>(hero).notes["new"]; },
        [](World& world, Entity hero, Entity) { world.get_mut<Burning>(hero).heat = 0; },
        [](World& world, Entity hero, Entity) { world.add<Frozen>(hero); },
        [](World& world, Entity, Entity dog) { world.add<Frozen>(dog); },
        [](World& world, Entity, Entity dog) { *world.get_mut<Pet>(dog).owner = dog; },
        [](World& world, Entity, Entity dog) { world.set_sibling_index(dog, 0); },
        [](World& world, Entity, Entity dog) { world.set_parent(dog, {}); },
        [](World& world, Entity hero, Entity dog) { world.relate(hero, dog, Likes{9}); },
        [](World& world, Entity hero, Entity) {
            const Entity cat = world.target<Likes>(hero);
            world.unrelate<Likes>(hero, cat);
            world.relate(hero, cat, Likes{2});
        },
        [](World& world, Entity, Entity) { world.destroy(world.spawn()); },
        [](World& world, Entity, Entity) { world.resource<Score>().total = 0; },
        [](World& world, Entity, Entity) { world.random()(); },
        [](World& world, Entity, Entity) { world.clock().pause(); },
        [](World& world, Entity, Entity) { world.step(0); },
    };

    std::set<std::uint64_t> hashes;
    for (const Change& change : changes) {
        World world;
        populate(world);
        const Entity hero = world.query<Diary>().first();

        change(world, hero, world.get<Diary>(hero).friends[0]);
        EXPECT_TRUE(hashes.insert(state_hash(world)).second) << &change - changes;
    }
}

TEST(StateHash, NoticesTwoEntitiesSwappingTheirValues) {
    World one;
    World other;
    for (const int points : {0, 1}) {
        one.spawn(Health{points});
        other.spawn(Health{1 - points});
    }

    EXPECT_NE(state_hash(one), state_hash(other));
}

} // namespace state_hash_test
