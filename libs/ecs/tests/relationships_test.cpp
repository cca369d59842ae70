#include "fixtures.hpp"

namespace relationships_test {

using namespace fixtures;

class Relationships : public WorldTest {
protected:
    const Entity cat = world.spawn();
    const Entity dog = world.spawn();
    const Entity fish = world.spawn();
    const Entity milk = world.spawn();
};

TEST_F(Relationships, HoldAValueForEachOfManyTargets) {
    world.relate(cat, milk, Likes{1});
    world.relate(cat, fish, Likes{2});
    world.relate(dog, fish, Likes{3});
    world.relate(cat, milk, Likes{4});
    world.try_get_mut<Likes>(cat, fish)->amount += 10;

    EXPECT_EQ(world.targets<Likes>(cat).to_vector(), (Entities{milk, fish}));
    EXPECT_EQ(world.sources<Likes>(fish).to_vector(), (Entities{cat, dog}));
    EXPECT_EQ(world.try_get<Likes>(cat, fish)->amount, 12);
    EXPECT_EQ(world.try_get<Likes>(dog, milk), nullptr);
}

TEST_F(Relationships, AnswerForAnyTargetForOneAndWithTheFirst) {
    EXPECT_FALSE(world.has<Likes>(cat));
    EXPECT_FALSE(world.target<Likes>(cat));
    world.set(cat, Link<Likes>{milk, {1}}, Link<Likes>{fish, {2}});

    EXPECT_TRUE(world.has<Likes>(cat));
    EXPECT_TRUE(world.has<Likes>(cat, fish));
    EXPECT_FALSE(world.has<Likes>(cat, dog));
    EXPECT_EQ(world.get<Likes>(cat).amount, 1);

    world.unrelate<Likes>(cat, milk);
    EXPECT_EQ(world.target<Likes>(cat), fish);
    EXPECT_EQ(world.get<Likes>(cat).amount, 2);

    world.relate<Likes>(cat, dog);
    world.remove<Likes>(cat);
    EXPECT_FALSE(world.has<Likes>(cat));
    EXPECT_TRUE(world.sources<Likes>(fish).empty());
}

TEST_F(Relationships, AnExclusiveOneReplacesItsTarget) {
    const auto logger = [&](const char* verb) {
        return [this, verb](Entity, Entity target) {
            log.push_back(verb + std::to_string(target.index()));
        };
    };
    const Subscription added = world.on_add<Targets>(logger("+"));
    const Subscription removed = world.on_remove<Targets>(logger("-"));

    world.relate<Targets>(cat, fish);
    world.relate<Targets>(cat, fish);
    world.relate<Targets>(cat, milk);

    EXPECT_EQ(world.targets<Targets>(cat).to_vector(), Entities{milk});
    EXPECT_EQ(log, (Log{"+2", "-2", "+3"}));
}

TEST_F(Relationships, AreCleanedUpWhenEitherEndDies) {
    int lost = 0;
    const Subscription removed =
        world.on_remove<Likes>([&](Entity, Entity, const Likes& likes) { lost += likes.amount; });
    world.relate(cat, fish, Likes{1});
    world.relate(dog, milk, Likes{10});
    world.relate(dog, dog, Likes{100});

    world.destroy(fish);
    world.destroy(dog);

    EXPECT_TRUE(world.alive(cat));
    EXPECT_FALSE(world.has<Likes>(cat));
    EXPECT_TRUE(world.sources<Likes>(milk).empty());
    EXPECT_EQ(lost, 111);
}

TEST_F(Relationships, ACascadingOneTakesItsSourcesAndTheirChildrenAlong) {
    world.relate<OwnedBy>(fish, cat);
    world.set_parent(milk, fish);
    world.spawn(Link<OwnedBy>{milk}, Link<OwnedBy>{cat});

    world.destroy(cat);
    EXPECT_EQ(world.query<>().entities(), Entities{dog});
}

TEST_F(Relationships, ACycleThroughTwoThatCascadeIsRefusedButOthersMayLoop) {
    world.relate<OwnedBy>(fish, cat);
    world.set_parent(milk, fish);

    EXPECT_TRUE(fails([&] { world.relate<OwnedBy>(cat, milk); }, {"OwnedBy", "cycle"}));
    EXPECT_FALSE(world.try_set_parent(cat, milk));
    EXPECT_FALSE(world.has<OwnedBy>(cat));

    world.relate<Likes>(cat, milk);
    world.relate<Likes>(milk, cat);
    world.destroy(cat);
    EXPECT_EQ(world.size(), 1U);
}

TEST_F(Relationships, CascadeAlongAChainOfAnyLength) {
    Entity last = cat;
    for (int i = 0; i < 100'000; ++i) {
        last = world.spawn(Link<OwnedBy>{last});
    }

    EXPECT_FALSE(world.try_set(cat, Link<OwnedBy>{last}));
    world.destroy(cat);
    EXPECT_EQ(world.size(), 3U);
}

TEST_F(Relationships, RefuseADeadTargetAndAPlainComponent) {
    world.destroy(fish);

    EXPECT_TRUE(fails([&] { world.relate<Likes>(cat, fish); }, {"Likes", "2v1", "not alive"}));
    EXPECT_TRUE(fails([&] { world.relate<Likes>(cat, {}); }, {"the null entity"}));
    EXPECT_TRUE(fails([&] { world.targets<Health>(cat); }, {"Health is not a relationship"}));
}

TEST_F(Relationships, LetALoopRetargetOrUnlinkTheEntityThatItIsAt) {
    world.relate<Targets>(cat, fish);
    world.relate<Targets>(dog, fish);
    for (const Entity hunter : world.sources<Targets>(fish)) {
        world.relate<Targets>(hunter, milk);
    }
    EXPECT_EQ(world.sources<Targets>(milk).to_vector(), (Entities{cat, dog}));

    world.set(cat, Link<Likes>{dog}, Link<Likes>{fish}, Link<Likes>{milk});
    Entities visited;
    for (const Entity liked : world.targets<Likes>(cat)) {
        visited.push_back(liked);
        world.unrelate<Likes>(cat, fish);
    }
    EXPECT_EQ(visited, (Entities{dog, milk}));
}

TEST_F(Relationships, GiveOneLinksValueOrNameWhatIsMissing) {
    world.relate(cat, milk, Likes{1});
    world.relate(cat, fish, Likes{2});
    world.get_mut<Likes>(cat, fish).amount += 10;

    EXPECT_EQ(world.get<Likes>(cat, fish).amount, 12);
    EXPECT_TRUE(
        fails([&] { world.get<Likes>(cat, dog); }, {"0v1 has no", "Likes link to entity 1v1"}));
    EXPECT_TRUE(fails([&] { world.get_mut<Likes>({}, dog); }, {"Likes", "not alive"}));
}

} // namespace relationships_test
