#include "live/id_claims.hpp"
#include "live/text_set.hpp"
#include "live/uuid.hpp"
#include "live_world.hpp"

#include <troupe/scene/lifetime.hpp>

#include <algorithm>
#include <map>
#include <random>
#include <set>

namespace identity_test {

using namespace troupe;
using live_world::fails_with;
using Identity = live_world::LiveWorld;

constexpr std::string_view foreign_uuid = "0a1b2c3d-1111-4222-8333-444455556666";

TEST(Uuid, EveryNumberComesBackUnderItsOwnSeedAndUnderNoOther) {
    std::mt19937_64 random(7);
    for (int trial = 0; trial < 5000; ++trial) {
        const std::uint64_t seed = trial % 2 == 0 ? random() : 1;
        const std::uint64_t number = random() >> (4 + trial % 60);

        const auto text = detail::format_uuid(detail::encode_uuid(seed, number));
        const auto parsed = detail::parse_uuid({text.data(), text.size()});

        ASSERT_TRUE(parsed);
        ASSERT_EQ(detail::decode_uuid(seed, *parsed), number);
        ASSERT_EQ(detail::decode_uuid(seed + 1, *parsed), std::nullopt);
        ASSERT_EQ(text[14], '8');
        ASSERT_EQ(text[19], '8');
    }
}

TEST(Uuid, OnlyFiveGroupsOfHexadecimalDigitsAreWellFormed) {
    EXPECT_TRUE(is_uuid(foreign_uuid));
    EXPECT_TRUE(is_uuid("0A1B2C3D-1111-4222-8333-444455556666"));

    EXPECT_FALSE(is_uuid(""));
    EXPECT_FALSE(is_uuid(foreign_uuid.substr(1)));
    EXPECT_FALSE(is_uuid("0a1b2c3d-1111-4222-8333-44445555666g"));
    EXPECT_FALSE(is_uuid("0a1b2c3d01111-4222-8333-444455556666"));
}

TEST_F(Identity, AnEntityWithNoAuthoredIdGoesByAUuidThatLeadsBackToIt) {
    const Entity entity = world.spawn();
    const std::string id = stable_id(world, entity);

    EXPECT_TRUE(is_uuid(id));
    EXPECT_EQ(find_by_id(world, id), entity);

    world.destroy(entity);
    const Entity successor = world.spawn();

    ASSERT_EQ(successor.index(), entity.index());
    EXPECT_NE(stable_id(world, successor), id);
    EXPECT_EQ(find_by_id(world, id), std::nullopt);
}

TEST_F(Identity, UuidsFollowTheSeed) {
    World same;
    World other({.seed = 2});
    install_scene(same);
    install_scene(other);

    const std::string id = stable_id(world, world.spawn());
    EXPECT_EQ(stable_id(same, same.spawn()), id);
    EXPECT_NE(stable_id(other, other.spawn()), id);
    EXPECT_EQ(find_by_id(other, id), std::nullopt);
    EXPECT_EQ(fresh_uuid(same), fresh_uuid(world));
}

TEST_F(Identity, FreshUuidsAreDistinctAndNameNoEntity) {
    std::set<std::string> seen;
    for (int round = 0; round < 100; ++round) {
        EXPECT_TRUE(seen.insert(stable_id(world, world.spawn())).second);

        const std::string fresh = fresh_uuid(world);
        EXPECT_TRUE(seen.insert(fresh).second);
        EXPECT_FALSE(is_valid(world, fresh));
    }
}

TEST_F(Identity, AnAuthoredIdTakesThePlaceOfTheUuid) {
    const Entity entity = world.spawn();
    const std::string uuid = stable_id(world, entity);

    world.set(entity, StableId{"first"});
    world.set(entity, StableId{"second"});

    EXPECT_EQ(find_by_id(world, "second"), entity);
    EXPECT_EQ(find_by_id(world, "first"), std::nullopt);
    EXPECT_EQ(find_by_id(world, uuid), std::nullopt);
}

TEST_F(Identity, ACloneDoesNotTakeItsOriginalsId) {
    const Entity original = spawn("original");

    EXPECT_TRUE(is_uuid(stable_id(world, world.clone(original))));
    EXPECT_EQ(find_by_id(world, "original"), original);
}

TEST_F(Identity, GivingTwoEntitiesOneIdIsReported) {
    spawn("twin");
    spawn("twin");

    EXPECT_THAT(std::exchange(reported, {}),
                testing::ElementsAre(testing::HasSubstr("the id \"twin\", which entity 0")));
}

TEST_F(Identity, TheIndexAgreesWithAPlainMapThroughRandomSpawnsAndDeaths) {
    std::mt19937 random(11);
    std::map<std::string, Entity> model;

    for (int step = 0; step < 6000; ++step) {
        const std::string id = "e" + std::to_string(random() % 700);
        const auto held = model.find(id);
        ASSERT_EQ(find_by_id(world, id).value_or(Entity{}),
                  held == model.end() ? Entity{} : held->second);

        if (held == model.end()) {
            model[id] = spawn(id);
        } else {
            world.destroy(held->second);
            model.erase(held);
        }
    }
}

TEST_F(Identity, APathOfNamesRunsFromARootWithSlashesOrDots) {
    const Entity hall = spawn("h", Name{"Hall"});
    const Entity desk = spawn_under(hall, "d", Name{"Desk"});
    const Entity cup = spawn_under(desk, "c", Name{"cup.001"});

    EXPECT_EQ(find_entity(world, "Hall"), hall);
    EXPECT_EQ(find_entity(world, "Hall/Desk"), desk);
    EXPECT_EQ(find_entity(world, "Hall.Desk"), desk);
    EXPECT_EQ(find_entity(world, "Hall/Desk/cup.001"), cup);

    for (const char* wrong : {"Desk", "hall", "Hall/", "/Hall", "Hall//Desk", "Hall/d", "", "."}) {
        EXPECT_EQ(find_entity(world, wrong), std::nullopt) << wrong;
    }
}

TEST_F(Identity, APathFollowsRenamingAndReparenting) {
    const Entity hall = spawn("h", Name{"Hall"});
    const Entity desk = spawn_under(hall, "d", Name{"Desk"});

    world.set_name(hall, "Study");
    EXPECT_EQ(find_entity(world, "Hall/Desk"), std::nullopt);
    EXPECT_EQ(find_entity(world, "Study/Desk"), desk);

    world.set_parent(desk, {});
    EXPECT_EQ(find_entity(world, "Study/Desk"), std::nullopt);
    EXPECT_EQ(find_entity(world, "Desk"), desk);
}

TEST_F(Identity, AnIdIsTriedBeforeAPath) {
    spawn("named", Name{"Gate"});
    const Entity by_id = spawn("Gate");

    EXPECT_EQ(find_entity(world, "Gate"), by_id);
}

TEST_F(Identity, APathIsAmbiguousOnlyIfItLeadsToTwoEntities) {
    const Entity first = spawn("a", Name{"Hall"});
    const Entity second = spawn("b", Name{"Hall"});
    const Entity desk = spawn_under(second, "d", Name{"Desk"});

    EXPECT_EQ(find_entity(world, "Hall/Desk"), desk);
    EXPECT_THAT([&] { find_entity(world, "Hall"); }, fails_with(R"(such as "a" and "b")"));

    spawn_under(first, "e", Name{"Desk"});
    EXPECT_THAT([&] { is_valid(world, "Hall.Desk"); }, fails_with("ambiguous"));
}

TEST_F(Identity, IsValidAnswersForWhatCouldHaveBeenAnEntityAndThrowsForTheRest) {
    const Entity entity = spawn("guard");
    EXPECT_TRUE(is_valid(world, "guard"));

    world.destroy(entity);
    EXPECT_FALSE(is_valid(world, "guard"));
    EXPECT_FALSE(is_valid(world, foreign_uuid));
    EXPECT_FALSE(is_valid(world, std::string(foreign_uuid) + "/wheel"));

    EXPECT_THAT([&] { is_valid(world, "gaurd"); }, fails_with("\"gaurd\""));
    EXPECT_THROW(is_valid(world, foreign_uuid.substr(0, 35)), Error);
    EXPECT_THROW(is_valid(world, ""), Error);
}

TEST_F(Identity, AScriptsIdsAreForgottenWithItsSceneButAScenesAreNot) {
    world.destroy(world.spawn(StableId{"shot", IdOrigin::script}));
    world.destroy(spawn("wall"));
    detail::remember_id(world, "volley", IdOrigin::script);

    EXPECT_FALSE(is_valid(world, "shot"));
    EXPECT_FALSE(is_valid(world, "volley"));

    detail::forget_script_ids(world);
    EXPECT_THROW(is_valid(world, "shot"), Error);
    EXPECT_THROW(is_valid(world, "volley"), Error);
    EXPECT_FALSE(is_valid(world, "wall"));
}

TEST_F(Identity, ResolvingSaysWhetherTheEntityDiedOrNeverWas) {
    world.destroy(spawn("late"));

    EXPECT_THAT([&] { resolve_entity(world, "late"); }, fails_with("does not exist any more"));
    EXPECT_THAT([&] { resolve_entity(world, "never"); }, fails_with("no entity has"));
}

TEST_F(Identity, ADeferredSpawnHoldsItsIdFromTheMomentItIsAnnounced) {
    Entity entity;
    {
        const DeferScope scope = world.defer();
        entity = spawn("newcomer");
        detail::announce_id(world, entity, "newcomer");

        EXPECT_EQ(stable_id(world, entity), "newcomer");
        EXPECT_EQ(detail::holder_of_id(world, "newcomer"), entity);
        EXPECT_FALSE(is_valid(world, "newcomer"));
        EXPECT_THAT([&] { resolve_entity(world, "newcomer"); }, fails_with("arrives when"));
    }
    EXPECT_EQ(find_by_id(world, "newcomer"), entity);

    world.destroy(entity);
    EXPECT_EQ(detail::holder_of_id(world, "newcomer"), std::nullopt);
}

TEST_F(Identity, EntitiesSortByTheBytesOfTheirIds) {
    std::vector<Entity> entities{spawn("é"), spawn("z10"), spawn("Z"), spawn("z9"), spawn("-")};
    sort_by_stable_id(world, entities);
    EXPECT_EQ(ids(entities), "- Z z10 z9 é");

    for (int count = 0; count < 50; ++count) {
        entities.push_back(world.spawn());
    }
    sort_by_stable_id(world, entities);
    EXPECT_TRUE(std::ranges::is_sorted(entities, {},
                                       [&](Entity entity) { return stable_id(world, entity); }));
}

TEST(TextSet, ItAgreesWithAPlainSetAsItGrows) {
    std::mt19937 random(3);
    detail::TextSet set;
    std::set<std::string> plain;

    for (int trial = 0; trial < 20'000; ++trial) {
        std::string text(random() % 9, 'a');
        for (char& letter : text) {
            letter = static_cast<char>(random() % 3);
        }

        ASSERT_EQ(set.contains(text), plain.contains(text));
        if (random() % 2 == 0) {
            set.insert(text);
            plain.insert(text);
        }
    }
    EXPECT_GT(plain.size(), 1000U);
}

} // namespace identity_test
