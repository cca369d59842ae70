#include "live_world.hpp"

#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>

#include <map>
#include <random>
#include <set>

namespace tags_test {

using namespace troupe;
using live_world::fails_with;
using testing::ElementsAre;
using testing::IsEmpty;
using Tags = live_world::LiveWorld;
using Groups = live_world::LiveWorld;
using Layers = live_world::LiveWorld;

TEST(LabelNames, AnyShortPrintableTextWillDo) {
    for (const std::string& name : {std::string("a"), std::string(" padded "), std::string("門🚪"),
                                    std::string(max_label_bytes, 'x')}) {
        EXPECT_EQ(label_problem(name), "") << name;
    }
}

TEST(LabelNames, EachFaultIsNamedInEveryScript) {
    EXPECT_EQ(label_problem(std::string(max_label_bytes + 1, 'x')), "is longer than 128 bytes");

    for (const char* name : {"", "   ", "\u00a0", "\u3000 \u2003"}) {
        EXPECT_EQ(label_problem(name), "is blank") << name;
    }
    for (const char* name : {"a\n", "\x1b[0m", "a\x7f", "a\xc2\x85"}) {
        EXPECT_EQ(label_problem(name), "contains a control character") << name;
    }
    for (const char* name : {"\xff", "a\xc3", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80"}) {
        EXPECT_EQ(label_problem(name), "is not valid UTF-8");
    }
    EXPECT_EQ(label_problem({"a\0b", 3}), "contains a control character");
}

TEST_F(Tags, AddingAndRemovingSayWhetherAnythingChanged) {
    const Entity entity = spawn("e");

    EXPECT_FALSE(remove_tag(world, entity, "wet"));
    EXPECT_TRUE(add_tag(world, entity, "wet"));
    EXPECT_FALSE(add_tag(world, entity, "wet"));
    EXPECT_TRUE(has_tag(world, entity, "wet"));
    EXPECT_FALSE(has_tag(world, entity, "Wet"));
    EXPECT_TRUE(remove_tag(world, entity, "wet"));
    EXPECT_THAT(find_by_tag(world, "wet"), IsEmpty());
}

TEST_F(Tags, ASearchListsByIdAndIncludesTheDisabled) {
    add_tag(world, spawn("m"), "wet");
    add_tag(world, spawn("z", Disabled{}), "wet");
    add_tag(world, spawn("a"), "wet");
    spawn("dry");

    EXPECT_EQ(ids(find_by_tag(world, "wet")), "a m z");
}

TEST_F(Tags, EveryCallRefusesABadNameOrADeadEntity) {
    const Entity entity = spawn("e");
    EXPECT_THAT([&] { add_tag(world, entity, " "); }, fails_with(R"(tag name " " is blank)"));
    EXPECT_THROW(remove_tag(world, entity, " "), Error);
    EXPECT_THROW(has_tag(world, entity, " "), Error);
    EXPECT_THROW(find_by_tag(world, " "), Error);

    world.destroy(entity);
    EXPECT_THAT([&] { add_tag(world, entity, "x"); }, fails_with("does not exist"));
    EXPECT_THROW(remove_tag(world, entity, "x"), Error);
    EXPECT_THROW(has_tag(world, entity, "x"), Error);
    EXPECT_THROW(tags_of(world, entity), Error);
}

TEST_F(Tags, TheLimitCountsAuthoredTagsAndFreesUpWithARemoval) {
    const Entity entity = spawn("e", AuthoredTags{{"authored"}});
    for (std::size_t tag = 1; tag < max_tags_per_entity; ++tag) {
        add_tag(world, entity, std::to_string(tag));
    }

    EXPECT_FALSE(add_tag(world, entity, "1"));
    EXPECT_THAT([&] { add_tag(world, entity, "extra"); }, fails_with("\"e\" already has 128"));
    EXPECT_THAT(find_by_tag(world, "extra"), IsEmpty());

    remove_tag(world, entity, "1");
    EXPECT_TRUE(add_tag(world, entity, "extra"));
}

TEST_F(Tags, TheAuthoredTagsThatRemainAreToldApartFromTheRest) {
    const Entity entity = spawn("e", AuthoredTags{{"kept", "lost", "kept"}});
    add_tag(world, entity, "fleeting");
    remove_tag(world, entity, "lost");

    EXPECT_THAT(tags_of(world, entity), ElementsAre("fleeting", "kept"));
    EXPECT_THAT(world.get<AuthoredTags>(entity).names, testing::Each("kept"));
    EXPECT_THAT(tags_of(world, world.clone(entity)), ElementsAre("kept"));
}

TEST_F(Tags, TheNextEntityInASlotInheritsNothing) {
    const Entity first = spawn("first");
    create_group(world, "club");
    add_tag(world, first, "old");
    add_to_group(world, "club", first);

    world.destroy(first);
    const Entity second = spawn("second");
    ASSERT_EQ(second.index(), first.index());

    EXPECT_THAT(tags_of(world, second), IsEmpty());
    EXPECT_FALSE(remove_from_group(world, "club", second));
    EXPECT_TRUE(add_tag(world, second, "old"));
    EXPECT_EQ(ids(find_by_tag(world, "old")), "second");
    EXPECT_THAT(group_members(world, "club"), IsEmpty());
}

TEST_F(Tags, ChangesInsideAQueryShowAtOnce) {
    spawn("a");
    spawn("b");
    create_group(world, "club");

    std::vector<std::string> seen;
    world.query<const StableId>().each([&](Entity entity, const StableId&) {
        add_tag(world, entity, "visited");
        add_to_group(world, "club", entity);
        seen.push_back(ids(find_by_tag(world, "visited")) + "|" +
                       ids(group_members(world, "club")));
    });
    EXPECT_THAT(seen, ElementsAre("a|a", "a b|a b"));
}

TEST_F(Tags, TheIndexAgreesWithPlainSetsThroughRandomOperations) {
    std::mt19937 random(3);
    std::vector<Entity> entities(40);
    std::map<std::string, std::set<Entity>> model;

    for (int step = 0; step < 20'000; ++step) {
        Entity& entity = entities[random() % entities.size()];
        const std::string tag = std::to_string(random() % 12);
        std::set<Entity>& tagged = model[tag];
        const auto choice = random() % 10;

        if (!entity) {
            entity = world.spawn();
        } else if (choice < 5) {
            ASSERT_EQ(add_tag(world, entity, tag), tagged.insert(entity).second);
        } else if (choice < 7) {
            ASSERT_EQ(remove_tag(world, entity, tag), tagged.erase(entity) == 1);
        } else if (choice < 9) {
            for (auto& [name, members] : model) {
                members.erase(entity);
            }
            world.destroy(std::exchange(entity, {}));
        } else {
            const std::vector<Entity> found = find_by_tag(world, tag);
            ASSERT_EQ(found.size(), tagged.size());
            ASSERT_EQ(std::set(found.begin(), found.end()), tagged);
        }
    }
}

TEST_F(Groups, AGroupMustBeCreatedBeforeAnyUse) {
    const Entity entity = spawn("e");

    EXPECT_THAT([&] { add_to_group(world, "club", entity); }, fails_with(R"(no group "club")"));
    EXPECT_THROW(remove_from_group(world, "club", entity), Error);
    EXPECT_THROW(group_members(world, "club"), Error);
    EXPECT_THAT([&] { create_group(world, "a\tb"); }, fails_with("control character"));
}

TEST_F(Groups, CreatingOrJoiningTwiceChangesNothing) {
    const Entity entity = spawn("e");

    EXPECT_TRUE(create_group(world, "club"));
    EXPECT_TRUE(add_to_group(world, "club", entity));
    EXPECT_FALSE(add_to_group(world, "club", entity));
    EXPECT_FALSE(create_group(world, "club"));
    EXPECT_TRUE(create_group(world, "Club"));

    add_to_group(world, "club", spawn("d"));
    EXPECT_EQ(ids(group_members(world, "club")), "d e");
    EXPECT_THAT(find_by_tag(world, "club"), IsEmpty());
}

TEST_F(Groups, AGroupOutlivesItsMembersHoweverTheyDie) {
    const Entity parent = spawn("parent");
    create_group(world, "club");
    add_to_group(world, "club", spawn_under(parent, "child"));

    world.commands().destroy(parent);
    run_frames(1);

    EXPECT_THAT(group_members(world, "club"), IsEmpty());
    EXPECT_FALSE(create_group(world, "club"));
}

TEST_F(Groups, AWorldHasAtMost4096) {
    for (std::size_t group = 0; group < max_groups; ++group) {
        ASSERT_TRUE(create_group(world, std::to_string(group)));
    }

    EXPECT_FALSE(create_group(world, "0"));
    EXPECT_THAT([&] { create_group(world, "extra"); }, fails_with("4096"));
}

TEST_F(Layers, ASearchFindsExactlyThatLayer) {
    spawn("b", Layer{"front"}, Disabled{});
    spawn("a", Layer{"front"});
    spawn("c", Layer{"back"});
    spawn("d");

    EXPECT_EQ(ids(find_by_layer(world, "front")), "a b");
    EXPECT_THAT(find_by_layer(world, "Front"), IsEmpty());
}

} // namespace tags_test
