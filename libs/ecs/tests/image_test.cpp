#include "fixtures.hpp"
#include "image_copy.hpp"

#include <memory>

namespace image_test {

using namespace fixtures;

template <Storage where>
struct Handle {
    static constexpr Storage storage = where;

    std::unique_ptr<int> native;
};

class Images : public WorldTest {
protected:
    template <typename T>
    void log_events() {
        const auto note = [this](const char* event) {
            return [this, event](Entity entity, const T& value) {
                log.push_back(event + std::to_string(entity.index()) + "=" +
                              std::to_string(value.points));
            };
        };
        world.on_add<T>(note("add ")).keep();
        world.on_set<T>(note("set ")).keep();
        world.on_remove<T>(note("remove ")).keep();
    }

    template <Storage where>
    void expect_survivors_to_keep_their_values() {
        const Entity survivor = world.spawn(Handle<where>{std::make_unique<int>(1)});
        const Entity victim = world.spawn(Handle<where>{std::make_unique<int>(2)});
        const ImageCopy before(world);

        world.destroy(victim);
        world.spawn(Handle<where>{std::make_unique<int>(3)});
        world.set(survivor, Frozen{});
        before.restore(world);

        EXPECT_EQ(*world.get<Handle<where>>(survivor).native, 1);
        EXPECT_EQ(world.get<Handle<where>>(victim).native, nullptr);
    }
};

TEST_F(Images, TablesFirstUsedAfterAnImageLoseTheirPlaceInTheOrder) {
    const auto healthy = world.query<Health>();
    const ImageCopy before(world);
    world.spawn(Health{}, Frozen{});
    world.set(world.spawn(Health{}), Position{});

    before.restore(world);
    const Entities replayed = {world.spawn(Health{}, Position{}), world.spawn(Health{}),
                               world.spawn(Health{}, Frozen{})};

    EXPECT_EQ(healthy.entities(), replayed);
    EXPECT_EQ((world.query<Health, Optional<Score>>().entities()), replayed);
}

TEST_F(Images, AnotherWorldTakesOnTheSameEntitiesInTheSameOrder) {
    const Entity parent = world.spawn(Title{"a title too long to lie inside its string"});
    const Entity child = world.spawn(Health{3}, Burning{4}, child_of(parent));
    world.spawn(Health{5}, Frozen{}, Link<Likes>{child, {6}});
    world.destroy(world.spawn());

    World other;
    other.spawn(Health{}, Frozen{});
    other.spawn(Score{});
    ImageCopy(world).restore(other);

    EXPECT_EQ(other.query<>().entities(), world.query<>().entities());
    EXPECT_EQ(other.get<Title>(parent).text, world.get<Title>(parent).text);
    EXPECT_EQ(other.get<Burning>(child).heat, 4);
    EXPECT_EQ(other.parent(child), parent);
    EXPECT_EQ(other.get<Likes>(other.sources<Likes>(child).first()).amount, 6);
    EXPECT_EQ(other.spawn(), world.spawn());
}

TEST_F(Images, ATypeThatAnotherWorldDefinedIsRefused) {
    const Item item{&world.define({.name = "Mana", .like = &type_of<float>()})};
    world.spawn_items({&item, 1});

    World other;
    EXPECT_TRUE(fails([&] { ImageCopy(world).restore(other); }, {"Mana", "another world"}));
}

TEST_F(Images, ObserversHearOfEachDifferenceAndOfNothingElse) {
    const Entities all = {world.spawn(Health{1}), world.spawn(Health{2}), world.spawn(Health{3})};
    const ImageCopy before(world);

    world.get_mut<Health>(all[1]).points = 20;
    world.destroy(all[2]);
    world.spawn(Health{30});
    log_events<Health>();
    before.restore(world);

    EXPECT_EQ(log, (Log{"remove 2=30", "set 1=2", "add 2=3", "set 2=3"}));
}

TEST_F(Images, WhatObserversMakeOfARestoreIsDropped) {
    world.set_resource(Score{0});
    const auto on_add = world.on_add<Health>([&](Entity entity) {
        world.spawn(child_of(entity));
        ++world.resource<Score>().value;
    });
    const auto on_remove = world.on_remove<Frozen>([&](Entity) { world.commands().spawn(); });

    const Entity entity = world.spawn(Health{});
    const ImageCopy before(world);
    const Entity next = world.spawn(Frozen{});
    world.destroy(entity);

    before.restore(world);
    world.step(0);

    EXPECT_EQ(world.size(), 2U);
    EXPECT_EQ(world.resource<Score>().value, 1);
    EXPECT_EQ(world.spawn(), next);
}

TEST_F(Images, ReactionsCanBeAppliedInstead) {
    const Entity entity = world.spawn(Health{});
    const ImageCopy before(world);
    world.clear();

    const auto on_add = world.on_add<Health>([&](Entity added) { world.set(added, Frozen{}); });
    detail::impose(world, before.image, detail::Reactions::apply);

    EXPECT_TRUE(world.has<Frozen>(entity));
}

TEST_F(Images, SurvivorsKeepTableValuesThatCannotBeCopied) {
    expect_survivors_to_keep_their_values<Storage::table>();
}

TEST_F(Images, SurvivorsKeepSparseValuesThatCannotBeCopied) {
    expect_survivors_to_keep_their_values<Storage::sparse>();
}

TEST_F(Images, SurvivingLinksKeepValuesThatCannotBeCopied) {
    using Rope = Handle<Storage::relationship>;
    const Entities ends = spawn_many(3);
    world.relate(ends[0], ends[1], Rope{std::make_unique<int>(1)});
    world.relate(ends[0], ends[2], Rope{std::make_unique<int>(2)});
    const ImageCopy before(world);

    world.unrelate<Rope>(ends[0], ends[1]);
    before.restore(world);

    EXPECT_EQ(world.get<Rope>(ends[0]).native, nullptr);
    EXPECT_EQ(*world.try_get<Rope>(ends[0], ends[2])->native, 2);
}

TEST_F(Images, WhatIsRestoredCountsAsChanged) {
    const Entity entity = world.spawn(Score{1}, Health{}, Burning{});
    const ImageCopy before(world);

    const DynamicQuery readers[] = {world.query<Changed<Score>>(), world.query<Changed<Health>>(),
                                    world.query<Changed<Burning>>()};
    for (const DynamicQuery& reader : readers) {
        reader.each_rows([](Rows) {});
        EXPECT_TRUE(reader.empty());
    }

    before.restore(world);
    for (const DynamicQuery& reader : readers) {
        EXPECT_EQ(reader.entities(), Entities{entity});
    }
}

TEST_F(Images, TheQueueTheClockAndTheRandomNumbersAreRestored) {
    world.step(0.25);
    const Entity promised = world.commands().spawn(Title{"queued"});
    const ImageCopy before(world);

    const std::uint64_t drawn = world.random()();
    world.step(0.5);
    world.commands().destroy(promised);
    before.restore(world);

    EXPECT_EQ(world.clock().time(), 0.25);
    EXPECT_EQ(world.random()(), drawn);
    EXPECT_FALSE(world.alive(promised));
    world.step(0);
    EXPECT_EQ(world.get<Title>(promised).text, "queued");
}

TEST_F(Images, AResourceIsRestoredInPlace) {
    Title& title = world.set_resource(Title{"before"});
    const ImageCopy before(world);

    title.text = "after";
    before.restore(world);

    EXPECT_EQ(&world.resource<Title>(), &title);
    EXPECT_EQ(title.text, "before");
}

TEST_F(Images, HooksRunLastAndMayChangeTheWorld) {
    const Entity entity = world.spawn(Health{1});
    const ImageCopy before(world);
    world.clear();

    log_events<Health>();
    const auto hook = world.on_restore([&] {
        log.emplace_back("hook");
        world.set(entity, Frozen{});
    });
    world.on_restore([&] { log.emplace_back("cancelled"); }).cancel();
    before.restore(world);

    EXPECT_EQ(log, (Log{"add 0=1", "set 0=1", "hook"}));
    EXPECT_TRUE(world.has<Frozen>(entity));
}

TEST_F(Images, ARestoreIsRefusedInsideAScopeOrAStep) {
    const ImageCopy before(world);
    world.add_system({}, [&](World&, float) { before.restore(world); });

    EXPECT_TRUE(fails([&] { world.step(0); }, {"during its step"}));
    const auto scope = world.defer();
    EXPECT_TRUE(fails([&] { before.restore(world); }, {"deferred scope"}));
}

} // namespace image_test
