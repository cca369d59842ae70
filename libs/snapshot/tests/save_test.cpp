#include "checks.hpp"
#include "scratch_folder.hpp"

namespace save_test {

using namespace game;

struct Nameless {
    int number = 0;
};

struct Murky {
    std::vector<Nameless> parts;
};

struct Body {};

struct Badge {
    int number = 0;
};

struct Luck {
    Random dice;
};

void describe(Reflect<Luck>& type) {
    type.name("Luck").field("dice", &Luck::dice);
}

void describe(Reflect<Murky>& type) {
    type.name("Murky").field("parts", &Murky::parts);
}

void describe(Reflect<Body>& type) {
    type.name("Body").require(Cached{7});
}

void describe(Reflect<Badge>& type) {
    type.name("Badge").scalar(&Badge::number).unique();
}

class Saves : public testing::TestWithParam<SaveFormat> {
protected:
    static SaveData save(const World& world) { return {save_world(world, GetParam())}; }

    Game original;
    Game loaded;
};

INSTANTIATE_TEST_SUITE_P(InEachFormat, Saves, testing::Values(SaveFormat::binary, SaveFormat::json),
                         [](const auto& format) { return format.index == 0 ? "Binary" : "Json"; });

TEST_P(Saves, BringBackEveryKindOfValueExactly) {
    populate(original);
    const LoadReport report = load_save(loaded, save(original));

    EXPECT_EQ(state_hash(loaded), state_hash(original));
    EXPECT_EQ(orders(loaded), orders(original));
    EXPECT_EQ(save(loaded).bytes, save(original).bytes);
    EXPECT_EQ(report.roots.size(), 2U);
    EXPECT_TRUE(report.unknown.empty());

    const Entity hero = loaded.query<Diary>().first();
    const Diary& diary = loaded.get<Diary>(hero);
    EXPECT_EQ(loaded.name(hero), "Héro");
    EXPECT_EQ(loaded.get<Health>(hero).points, -5);
    EXPECT_EQ(diary.serial, ~std::uint64_t{0});
    EXPECT_EQ(*loaded.get<Pet>(diary.friends[0]).owner, hero);
    EXPECT_FALSE(loaded.enabled(diary.friends[0]));
    EXPECT_FALSE(loaded.alive(diary.friends[1]));
    EXPECT_TRUE(diary.rival.has_value());
    EXPECT_EQ(diary.notes.find("@key")->as_array()[4], Value("\xff\xfe"));
    EXPECT_EQ(loaded.resource<Score>().total, 42);
    EXPECT_EQ(loaded.clock().interpolation(), original.clock().interpolation());
}

TEST_P(Saves, LetAGameGoOnJustAsItWouldHave) {
    Random dice(3);
    for (int frame = 0; frame < 150; ++frame) {
        if (frame % 5 == 0) {
            load_save(loaded, save(frame % 10 == 0 ? original : loaded));
        }

        Random same_dice = dice;
        play(original, dice);
        play(loaded, same_dice);
        ASSERT_EQ(orders(loaded), orders(original)) << frame;
        ASSERT_EQ(state_hash(loaded), state_hash(original)) << frame;
    }
}

TEST_P(Saves, LeaveOutTransientComponentsButNotTheirEntities) {
    const Entity bare = original.spawn(Cached{1});
    const Entity requiring = original.spawn(Body{}, Cached{2});
    loaded.declare<Body>();
    load_save(loaded, save(original));

    EXPECT_TRUE(loaded.alive(bare));
    EXPECT_FALSE(loaded.has<Cached>(bare));
    EXPECT_EQ(loaded.get<Cached>(requiring).value, 7);
}

TEST_P(Saves, RefuseByNameWhatIsNeitherDescribedNorTransient) {
    const Entity entity = original.spawn(Nameless{});
    EXPECT_THAT(
        failure([&] { save(original); }),
        AllOf(HasSubstr("Nameless"), HasSubstr("describe(troupe::Reflect<save_test::Nameless>&)")));
    EXPECT_THAT(failure([&] { state_hash(original); }), HasSubstr("Nameless"));

    original.remove<Nameless>(entity);
    original.set(entity, Murky{});
    EXPECT_THAT(failure([&] { save(original); }), HasSubstr("Murky.parts"));
}

TEST_P(Saves, RefuseValuesTooDeepToBeReadAgain) {
    Value deep;
    for (std::size_t depth = 0; depth < max_save_depth; ++depth) {
        deep = Value::Array{std::move(deep), 0};
    }
    original.spawn(Metadata{deep});

    EXPECT_THAT(failure([&] { save(original); }), HasSubstr("256 deep"));
}

TEST_P(Saves, KeepThePlaceOfARandomInAComponent) {
    const Entity gambler = original.spawn(Luck{Random(~std::uint64_t{0})});
    original.get_mut<Luck>(gambler).dice();
    loaded.declare<Luck>();
    load_save(loaded, save(original));

    EXPECT_EQ(loaded.get_mut<Luck>(gambler).dice(), original.get_mut<Luck>(gambler).dice());
}

TEST_P(Saves, TreatAQueuedSpawnAsCalledOff) {
    const Entity promised = original.commands().spawn(Health{});
    load_save(loaded, save(original));

    EXPECT_EQ(state_hash(loaded), state_hash(original));
    EXPECT_EQ(loaded.room(), loaded.max_entities());
    EXPECT_NE(loaded.spawn(), promised);
}

TEST_P(Saves, TellObserversThatEveryEntityWentAndCame) {
    const Entity entity = loaded.spawn(Health{1}, Cached{4});
    const SaveData earlier = save(loaded);
    loaded.get_mut<Health>(entity).points = 2;

    std::vector<int> heard;
    const auto on_remove =
        loaded.on_remove<Health>([&](Entity, const Health& old) { heard.push_back(-old.points); });
    const auto on_add = loaded.on_add<Health>([&](Entity added, const Health& health) {
        heard.push_back(health.points);
        loaded.set(added, Cached{5});
    });
    const auto hook = loaded.on_restore([&] { heard.push_back(loaded.get<Cached>(entity).value); });
    const auto reset = loaded.on_reset([&] { heard.push_back(0); });

    Checkpoint(loaded).restore(loaded);
    load_save(loaded, earlier,
              {.when_checked = [&] { heard.push_back(loaded.get<Health>(entity).points); }});

    EXPECT_THAT(heard, ElementsAre(4, 2, -2, 0, 1, 5));
}

TEST_P(Saves, TooLargeForAWorldLeaveItAsItWas) {
    original.spawn_batch(3, Health{});
    Game small({.max_entities = 2});
    small.spawn();
    const std::uint64_t before = state_hash(small);

    EXPECT_THAT(failure([&] { load_save(small, save(original)); }), HasSubstr("max_entities"));
    EXPECT_THAT(failure([&] { merge_save(small, save(original)); }), HasSubstr("max_entities"));
    EXPECT_EQ(state_hash(small), before);
}

TEST_P(Saves, MergeIntoAPopulatedWorldWithTheirReferencesRemapped) {
    populate(original);
    loaded.spawn_batch(10, Frozen{});
    std::size_t when_checked = 0;
    merge_save(loaded, save(original), {.when_checked = [&] { when_checked = loaded.size(); }});

    const Entity hero = loaded.query<Diary>().first();
    const Diary& diary = loaded.get<Diary>(hero);
    const Entity dog = diary.friends[0];
    const Entity cat = loaded.children(loaded.parent(dog)).first();

    EXPECT_EQ(when_checked, 10U);
    EXPECT_EQ(loaded.size(), 14U);
    EXPECT_EQ(*loaded.get<Pet>(dog).owner, hero);
    EXPECT_EQ(diary.friends[1], Entity());
    EXPECT_EQ(diary.notes.find("@key")->as_array().back(), Value(dog));
    EXPECT_EQ(loaded.targets<Likes>(hero).to_vector(), (Entities{cat, dog}));
    EXPECT_FALSE(loaded.enabled(cat));
    EXPECT_EQ(loaded.try_resource<Score>(), nullptr);
}

TEST_P(Saves, OfASubtreeMergeAsClonesWould) {
    const Entity outsider = original.spawn(Nameless{});
    const Entity root = original.spawn(Badge{1}, child_of(outsider), Link<Likes>{outsider});
    original.spawn(Diary{.friends = {root, outsider}}, child_of(root));

    const SaveData subtree{save_subtree(original, root, GetParam())};
    const Entity copy = merge_save(original, subtree).roots.at(0);

    EXPECT_EQ(original.size(), 5U);
    EXPECT_EQ(original.parent(copy), Entity());
    EXPECT_TRUE(original.types_of(copy).empty());
    EXPECT_EQ(original.get<Diary>(original.children(copy).first()).friends,
              (Entities{copy, Entity()}));
    EXPECT_THAT(failure([&] { load_save(loaded, subtree); }), HasSubstr("whole world"));
}

TEST_P(Saves, HoldAChainDeeperThanAnyStack) {
    Entity last = original.spawn(Disabled{});
    for (int depth = 0; depth < 20'000; ++depth) {
        last = original.spawn(child_of(last));
    }

    load_save(loaded, save(original));
    EXPECT_EQ(loaded.query<>().count(), 0U);
    EXPECT_EQ(merge_save(loaded, save(original)).roots.size(), 1U);
    EXPECT_EQ(loaded.size(), 2 * original.size());
}

TEST(SaveFiles, AreJsonOnlyWhenNamedSoAndLoadWhateverTheyAreNamed) {
    const test_support::ScratchFolder folder;
    Game world;
    populate(world);

    save_file(world, folder.path() / "slot.JSON");
    save_file(world, folder.path() / "slot.save");
    EXPECT_THAT(folder.read("slot.JSON"), HasSubstr(R"("Position": {"x": 0.1, "y": -2.0})"));
    EXPECT_EQ(folder.read("slot.save"), save_world(world));

    std::filesystem::rename(folder.path() / "slot.JSON", folder.path() / "renamed");
    Game loaded;
    load_file(loaded, folder.path() / "renamed");
    EXPECT_EQ(state_hash(loaded), state_hash(world));
}

TEST(SaveFiles, OfEachFormatVersionStillOpen) {
    Game expected;
    populate(expected);

    for (const char* sample : {"version-1.save", "version-1.json"}) {
        Game loaded;
        load_file(loaded, std::filesystem::path(TROUPE_SAVE_SAMPLES) / sample);
        EXPECT_EQ(state_hash(loaded), state_hash(expected)) << sample;
        EXPECT_EQ(orders(loaded), orders(expected)) << sample;
    }
}

} // namespace save_test
