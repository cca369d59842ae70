#include "project_folder.hpp"

#include <troupe/scene.hpp>

namespace prefab_files_test {

using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

std::string placement(const std::string& id, const std::string& prefab,
                      const std::string& overrides = "{}") {
    return R"({"id": ")" + id + R"(", "prefab": "prefab://)" + prefab + R"(", "overrides": )" +
           overrides + '}';
}

/// A train places a wagon, which places a lamp.
class PrefabFiles : public ProjectFolder {
protected:
    PrefabFiles() {
        write_prefab("lamp", R"(
            {"id": "post", "tags": ["iron", "tall"], "components": {
               "Transform2D": {"position": [0, 1]}, "Sprite": {"size": [2, 2], "flip_x": true}}},
            {"id": "bulb", "components": {
               "Transform2D": {"parent": "post", "position": [0, 3]},
               "Camera2D": {"target": "post"}}})");
        write_prefab("wagon", R"({"id": "bed", "components": {"Transform2D": {"position": [5, 0]}},
            "children": [)" + placement("lamp", "lamp", R"({"post.Sprite.size": [3, 3]})") +
                                  "]}");
        write_prefab("train",
                     R"({"id": "engine"},)" + placement("wagon", "wagon") + R"(, {"id": "tail"})");
    }
};

TEST_F(PrefabFiles, APlacementIsNoEntityButLeadsTheIdsOfThoseItGives) {
    write(main_scene, R"({"instances": [)" + placement("b", "lamp") + R"(], "entities": [)" +
                          placement("a", "lamp") + "]}");

    EXPECT_EQ(ids(load_start_scene(world(), diagnostics).value()), "b/post b/bulb a/post a/bulb");
    EXPECT_EQ(world().size(), 4U);
    EXPECT_FALSE(is_valid(world(), "a"));
}

TEST_F(PrefabFiles, PrefabsNestedThreeDeepGiveExactlyTheirEntitiesInAuthoredOrder) {
    load(placement("t", "train"));

    EXPECT_EQ(ids(loaded), "t/engine t/wagon/bed t/wagon/lamp/post t/wagon/lamp/bulb t/tail");
    EXPECT_EQ(world().size(), 5U);
    EXPECT_EQ(parent_of("t/wagon/lamp/post"), "t/wagon/bed");
    EXPECT_EQ(position_of("t/wagon/lamp/bulb"), "5 4 0");
}

TEST_F(PrefabFiles, ReferencesLeadToTheSamePlacementFirstAndThenOutwards) {
    write_prefab("eye", R"({"id": "eye", "components": {"Camera2D": {"target": "post"}}})");
    load(R"({"id": "post"},)" + placement("a", "lamp") + ',' + placement("b", "lamp") + ',' +
         placement("c", "eye"));

    EXPECT_EQ(parent_of("b/bulb"), "b/post");
    EXPECT_EQ(json_of("a/bulb", "Camera2D.target"), R"("a/post")");
    EXPECT_EQ(json_of("b/bulb", "Camera2D.target"), R"("b/post")");
    EXPECT_EQ(json_of("c/eye", "Camera2D.target"), R"("post")");

    EXPECT_EQ(find_reference(world(), entity("b/bulb"), "post"), entity("b/post"));
    EXPECT_EQ(find_reference(world(), entity("c/eye"), "post"), entity("post"));
    EXPECT_EQ(find_reference(world(), entity("post"), "bulb"), std::nullopt);
}

TEST_F(PrefabFiles, AnOverrideMayReferToWhatIsOutsideThePrefab) {
    load(R"({"id": "post"}, {"id": "moth"},)" +
         placement("a", "lamp", R"({"bulb.Camera2D.target": "moth"})") + ',' +
         placement("b", "lamp", R"({"post.Transform2D.parent": "a/bulb"})"));

    EXPECT_EQ(json_of("a/bulb", "Camera2D.target"), R"("moth")");
    EXPECT_EQ(position_of("b/post"), "0 5 0");
}

TEST_F(PrefabFiles, ReferencesInAClonedSubtreeLeadToTheCopies) {
    load(placement("a", "lamp"));
    const Entity post = world().clone_subtree(entity("a/post"));

    EXPECT_EQ(world().get<Camera2D>(*world().children(post).begin()).target, post);
}

TEST_F(PrefabFiles, AScriptPropertyFollowsPlacementsSpawnsAndClonesAndStaysDead) {
    write("a.lua", "");
    write_prefab("gate", R"({"id": "lever", "children": [{"id": "door"}], "components": {
        "Script": {"module": "script://a.lua", "properties": {"opens": "door", "say": "hi"}}}})");
    load(R"({"id": "door"},)" + placement("a", "gate"));
    spawn_prefab(world(), "prefab://gate", {"b"});
    const Entity copy = world().clone_subtree(entity("a/lever"));

    EXPECT_THAT(reported(), ElementsAre());
    EXPECT_EQ(find_reference(world(), entity("a/lever"), "door"), entity("a/door"));
    EXPECT_EQ(find_reference(world(), entity("b/lever"), "door"), entity("b/door"));
    EXPECT_EQ(find_reference(world(), copy, "door"), *world().children(copy).begin());
    EXPECT_EQ(find_reference(world(), copy, "hi"), std::nullopt);

    world().destroy(entity("a/door"));
    spawn_entity(world(), parse_value(R"({"id": "a/door"})"));
    EXPECT_FALSE(world().alive(find_reference(world(), entity("a/lever"), "door").value()));
}

TEST_F(PrefabFiles, ObjectsMergeArraysAndScalarsReplaceAndNullDeletes) {
    const std::array<std::string, 3> cases[] = {
        {R"({"post": {"components": {"Sprite": {"size": [9, 9]}}}})", "Sprite.size", "[9.0, 9.0]"},
        {R"({"post": {"components": {"Sprite": {"size": [9, 9]}}}})", "Sprite.flip_x", "true"},
        {R"({"post.Sprite.flip_x": false})", "Sprite.flip_x", "false"},
        {R"({"post.components.Sprite.flip_x": false})", "Sprite.flip_x", "false"},
        {R"({"post.Sprite": {"flip_y": true}})", "Sprite.size", "[2.0, 2.0]"},
        {R"({"post.Sprite.size": null})", "Sprite.size", "[1.0, 1.0]"},
        {R"({"post": {"components": {"Sprite": null}}})", "Sprite", "absent"},
        {R"({"post.Sprite": null})", "Sprite", "absent"},
        {R"({"post.PointLight.range": 4})", "PointLight.range", "4.0"},
        {R"({"post.PointLight.range": null})", "PointLight", "absent"},
    };

    for (const auto& [overrides, path, expected] : cases) {
        load(placement("a", "lamp", overrides) + ',' + placement("plain", "lamp"));
        EXPECT_EQ(json_of("a/post", path), expected) << overrides;
        EXPECT_EQ(json_of("plain/post", "Sprite.size"), "[2.0, 2.0]");
    }
}

TEST_F(PrefabFiles, AnOverrideReachesTheKeysOfTheEntity) {
    load(placement("a", "lamp", R"({"post": {"name": "Post", "tags": ["wood"]},
                                    "bulb.enabled": false})"));

    EXPECT_EQ(world().name(entity("a/post")), "Post");
    EXPECT_THAT(tags_of(world(), entity("a/post")), ElementsAre("wood"));
    EXPECT_FALSE(world().enabled(entity("a/bulb")));
}

TEST_F(PrefabFiles, NullDeletesAnEntityWithItsSubtreeOrAWholePlacement) {
    const std::pair<const char*, const char*> cases[] = {
        {R"({"wagon/lamp/bulb": null})", "t/engine t/tail t/wagon/bed t/wagon/lamp/post"},
        {R"({"wagon/lamp/post": null})", "t/engine t/tail t/wagon/bed"},
        {R"({"wagon/bed": null})", "t/engine t/tail"},
        {R"({"wagon": null, "tail": null})", "t/engine"},
    };

    for (const auto& [overrides, left] : cases) {
        load(placement("t", "train", overrides));
        EXPECT_EQ(ids(), left);
        EXPECT_THAT(reported(), ElementsAre());
    }
}

TEST_F(PrefabFiles, AChildThatAnOverrideGivesAnotherParentOutlivesItsOldOne) {
    load(placement("t", "train",
                   R"({"wagon/bed": null, "wagon/lamp/post.Transform2D.parent": "tail"})"));

    EXPECT_EQ(ids(), "t/engine t/tail t/wagon/lamp/bulb t/wagon/lamp/post");
    EXPECT_EQ(parent_of("t/wagon/lamp/post"), "t/tail");
    EXPECT_THAT(reported(), ElementsAre());
}

TEST_F(PrefabFiles, OnlyAnOverrideFurtherOutThanADeletionHasLostItsTarget) {
    write_prefab("tall", placement("w", "wagon", R"({"lamp/post.name": "Tall"})"));
    load(placement("a", "tall", R"({"w/bed": null})") + ',' +
         placement("b", "tall", R"({"w/lamp": null})"));
    EXPECT_THAT(reported(), ElementsAre());

    write_prefab("bare", placement("w", "wagon", R"({"bed": null})"));
    load(placement("a", "bare", R"({"w/lamp/post.name": "Tall"})"));
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("another override deletes it")));
}

TEST_F(PrefabFiles, TheOutermostOverrideWins) {
    load(placement("a", "train") + ',' +
         placement("b", "train", R"({"wagon/lamp/post.Sprite.size": [4, 4]})"));

    EXPECT_EQ(json_of("a/wagon/lamp/post", "Sprite.size"), "[3.0, 3.0]");
    EXPECT_EQ(json_of("b/wagon/lamp/post", "Sprite.size"), "[4.0, 4.0]");
}

TEST_F(PrefabFiles, ADottedKeyFindsAnIdThatHasDotsOfItsOwn) {
    write_prefab("crates", R"({"id": "crate"}, {"id": "crate.001"})");
    load(placement("a", "crates", R"({"crate.001.Transform2D.position": [1, 2]})"));

    EXPECT_EQ(position_of("a/crate.001"), "1 2 0");
    EXPECT_EQ(json_of("a/crate", "Transform2D"), "absent");
}

TEST_F(PrefabFiles, EachMistakeInAPlacementIsReportedWhereItIs) {
    const Mistake mistakes[] = {
        {R"(^{"prefab": "prefab://lamp"})", R"(error: this placement has no "id")"},
        {R"({"id": "a", "prefab": ^"prefab://lmap"})", R"(did you mean "prefab://lamp"?)"},
        {R"({"id": "a", "prefab": ^"lamp"})", "is not a prefab:// URI"},
        {R"({"id": "a", "prefab": "prefab://lamp", ^"components": {}})",
         R"(warning: unknown key "components" in a placement (a placement is not an entity)"},
        {placement("a", "lamp", "^[1]"), "error: overrides must be an object"},
        {placement("a", "lamp", R"({^"pots": {}})"), R"(warning: this override has no target)"},
        {placement("a", "lamp", R"({^"blub.enabled": false})"), R"(did you mean "bulb"?)"},
        {placement("a", "lamp", R"({"post": ^3})"), "must be an object or null"},
        {placement("a", "lamp", R"({"post": ^[]})"), "must be an object or null"},
        {placement("a", "lamp", R"({"post.Sprite": ^[]})"), "Sprite must be an object"},
        {placement("a", "lamp", R"({^"post.id": "b"})"), "error: an override cannot change an id"},
        {placement("a", "lamp", R"({"post.Sprite.size": ^[1]})"), "Sprite.size must be an array"},
        {placement("a", "lamp", R"({^"post.Sprite.sise": [1, 1]})"), R"(did you mean "size"?)"},
        {placement("a", "lamp") + R"(, {"id": ^"a", "prefab": "prefab://lamp"})", "duplicate id"},
        {placement("a", "lamp") + R"(, {"id": ^"a/post"})", "duplicate id"},
        {placement("a", "lamp") +
             R"(, {"id": "b", "components": {"Transform2D": {"parent": ^"a"}}})",
         "that is a placement"},
        {placement("a", "wagon", R"({"bed": null, "lamp/post.Transform2D.parent": ^"gone"})"),
         R"(error: the parent "gone" does not exist)"},
        {placement("a", "lamp", R"({"bulb": null})") +
             R"(, {"id": "b", "components": {"Transform2D": {"parent": ^"a/bulb"}}})",
         "an override deletes it"},
    };

    for (const auto& [entities, words] : mistakes) {
        const Mistake mistake{R"({"entities": [)" + entities + "]}", words};
        write(main_scene, mistake.text());
        expect_only(mistake, check());
    }
}

TEST_F(PrefabFiles, AFaultInAPrefabIsReportedOnceAndInItsOwnFile) {
    write_prefab("lamp", R"({"id": "post", "tags": 1})");
    write_scene("main", placement("a", "lamp") + ',' + placement("b", "train"));

    EXPECT_THAT(check(), ElementsAre(StartsWith("lamp.prefab.json:1:38: error")));
}

TEST_F(PrefabFiles, ACycleIsOneErrorThatShowsTheChain) {
    write_prefab("lamp", placement("again", "train"));
    write_scene("main", placement("t", "train"));

    EXPECT_THAT(check(),
                ElementsAre(HasSubstr("error: prefab cycle: prefab://train -> "
                                      "prefab://wagon -> prefab://lamp -> prefab://train")));
    EXPECT_FALSE(load_start_scene(open(), diagnostics));
}

class PrefabLimits : public ProjectFolder {
protected:
    /// Prefab 0 places prefab 1 `copies` times, and so on. The last has the entities.
    std::vector<std::string> check_pyramid(int levels, int copies, const std::string& entities) {
        for (int level = 0; level < levels; ++level) {
            std::string placements;
            for (int copy = 0; copy < copies; ++copy) {
                placements += placement(std::to_string(copy), std::to_string(level + 1)) + ',';
            }
            write_prefab(std::to_string(level), placements);
        }

        write_prefab(std::to_string(levels), entities);
        write_scene("main", placement("top", "0"));
        return check(main_scene);
    }
};

TEST_F(PrefabLimits, TenPrefabsThatEachPlaceTheNextTenTimesAreRefusedUnexpanded) {
    const std::string place = "main.scene.json:1:61: error: ";

    EXPECT_THAT(check_pyramid(10, 10, R"({"id": "leaf"})"),
                ElementsAre(StartsWith(place + "this makes more entities than the limit")));
    EXPECT_THAT(check_pyramid(10, 10, ""),
                ElementsAre(StartsWith(place + "this makes more placements than the limit")));
    EXPECT_THAT(check_pyramid(4, 10, R"({"id": "a", "name": ")" + std::string(60'000, 'x') + "\"}"),
                ElementsAre(StartsWith(place + "the prefabs expand to more than the limit")));
}

TEST_F(PrefabLimits, APyramidThatLeadsBackToItsTopIsRefusedToo) {
    EXPECT_THAT(check_pyramid(10, 10, placement("again", "0")), ElementsAre(HasSubstr("error")));
}

TEST_F(PrefabLimits, PrefabsNest128DeepAndNoDeeper) {
    EXPECT_THAT(check_pyramid(127, 1, R"({"id": "leaf"})"), ElementsAre());
    EXPECT_THAT(check_pyramid(128, 1, R"({"id": "leaf"})"),
                ElementsAre(HasSubstr("error: prefabs nest more than 128 deep")));
}

TEST_F(PrefabLimits, OverridesThatWouldCopyAnEntityWithoutEndAreRefused) {
    std::string numbers;
    std::string overrides;
    for (int key = 0; key < 2000; ++key) {
        numbers += "0,0,0,0,0,0,0,0,0,0,";
        overrides += R"("a.Log.)" + std::to_string(key) + R"(": 1,)";
    }
    write(project_file, R"({"components": {"Log": {}}})");
    write_prefab("big", R"({"id": "a", "components": {"Log": {"all": [)" + numbers + "]}}}");
    write_scene("main", placement("p", "big", '{' + overrides + '}'));

    EXPECT_THAT(check(main_scene), ElementsAre(HasSubstr("too many override keys for its size")));
}

TEST_F(PrefabLimits, TheDepthOfChildrenCountsThroughPlacements) {
    std::string chain = placement("p", "pair");
    for (std::size_t depth = 0; depth < max_scene_depth; ++depth) {
        chain.insert(0, R"({"id": ")" + std::to_string(depth) + R"(", "children": [)") += "]}";
    }
    write_scene("main", chain);

    write_prefab("pair", R"({"id": "a"})");
    EXPECT_THAT(check(), ElementsAre());
    write_prefab("pair", R"({"id": "a", "children": [{"id": "b"}]})");
    EXPECT_THAT(check(), ElementsAre(HasSubstr("children nest more than 128 deep")));
}

TEST_F(PrefabFiles, ASpawnedPrefabTakesItsIdPositionAndOverrides) {
    const SpawnedPrefab spawned = spawn_prefab(
        world(), "prefab://wagon",
        {"w", {{10, 20, 0}}, parse_value(R"({"lamp/post.Transform2D.position": [1, 0]})")});

    EXPECT_EQ(ids(spawned.roots), "w/bed");
    EXPECT_EQ(ids(spawned.entities), "w/bed w/lamp/post w/lamp/bulb");
    EXPECT_EQ(position_of("w/lamp/bulb"), "11 23 0");
    EXPECT_EQ(json_of("w/lamp/bulb", "Camera2D.target"), R"("w/lamp/post")");
}

TEST_F(PrefabFiles, FromCodeAnEmptyArrayDoesForAnEmptyObjectAsLuaNeeds) {
    for (const char* overrides :
         {R"({"post": {"components": {"Sprite": [], "PointLight": []}}, "bulb": []})",
          R"({"post.Sprite": [], "post.PointLight": [], "bulb": {"components": []}})",
          R"({"post.PointLight": [], "post.components": [], "post.SpriteAnimator2D.clips": []})"}) {
        spawn_prefab(open(), "prefab://lamp", {"a", {}, parse_value(overrides)});

        EXPECT_TRUE(world().has<PointLight>(entity("a/post"))) << overrides;
        EXPECT_EQ(json_of("a/post", "Sprite.size"), "[2.0, 2.0]") << overrides;
        EXPECT_EQ(parent_of("a/bulb"), "a/post") << overrides;
    }

    spawn_entity(open(), parse_value(R"({"children": [[]]})"));
    EXPECT_EQ(world().size(), 2U);
}

TEST_F(PrefabFiles, SpawnedRootsKeepTheirOffsetsAndOneWithNoTransformGainsOne) {
    write_prefab("pair", R"({"id": "a", "components": {"Transform3D": {"position": [1, 1, 1]}}},
                            {"id": "b", "components": {"Transform3D": {"position": [3, 1, 1]}}})");
    write_prefab("group", R"({"id": "g", "children": [)" + placement("p", "pair") + "]}");
    spawn_prefab(world(), "prefab://pair", {"1", {{0, 0, 9}}});
    spawn_prefab(world(), "prefab://group", {"2", {{10, 0, 0}}});

    EXPECT_EQ(position_of("1/b"), "2 0 9");
    EXPECT_EQ(position_of("2/p/b"), "13 1 1");
}

TEST_F(PrefabFiles, ASpawnWithNoIdGetsAFreshUuid) {
    const SpawnedPrefab first = spawn_prefab(world(), "prefab://lamp");
    const SpawnedPrefab second = spawn_prefab(world(), "prefab://lamp");

    EXPECT_TRUE(is_uuid(first.id));
    EXPECT_NE(first.id, second.id);
    EXPECT_EQ(ids(second.roots), second.id + "/post");
}

TEST_F(PrefabFiles, AFailedSpawnChangesNothing) {
    spawn_prefab(world(), "prefab://lamp", {"a"});
    const std::pair<PrefabPlacement, const char*> attempts[] = {
        {{"a"}, "duplicate id"},
        {{"b", {{NAN, 0, 0}}}, "not finite"},
        {{"b", {}, parse_value(R"({"bulb.Camera2D.follow_speed": "fast"})")}, "must be a number"},
    };

    for (const auto& attempt : attempts) {
        EXPECT_THAT(failure_of([&] { spawn_prefab(world(), "prefab://lamp", attempt.first); }),
                    HasSubstr(attempt.second));
        EXPECT_EQ(ids(), "a/bulb a/post");
    }
}

TEST_F(PrefabFiles, InADeferredScopeASpawnHoldsItsIdsAndArrivesAtTheEnd) {
    {
        const DeferScope scope = world().defer();
        spawn_prefab(world(), "prefab://lamp", {"a"});
        spawn_prefab(world(), "prefab://lamp",
                     {"b", {}, parse_value(R"({"post.Transform2D.parent": "a/bulb"})")});

        EXPECT_EQ(world().size(), 0U);
        EXPECT_THAT(failure_of([&] { spawn_prefab(world(), "prefab://lamp", {"a"}); }),
                    HasSubstr("duplicate id"));
    }
    EXPECT_EQ(position_of("b/bulb"), "0 8 0");
}

} // namespace prefab_files_test
