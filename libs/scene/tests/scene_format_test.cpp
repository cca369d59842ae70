// What each part of a correct scene file means.
#include "project_folder.hpp"

#include <troupe/scene.hpp>
#include <troupe/space.hpp>

#include <sstream>

namespace scene_format_test {

using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::HasSubstr;

using SceneFormat = ProjectFolder;

/// A game's own component, with an entity in each kind of container.
struct Patrol {
    Entity leader;
    std::vector<Entity> route;
    std::map<std::string, std::optional<Entity>> posts;
};

void describe(Reflect<Patrol>& type) {
    type.name("Patrol")
        .field("leader", &Patrol::leader)
        .field("route", &Patrol::route)
        .field("posts", &Patrol::posts);
}

TEST_F(SceneFormat, LoadingASceneByItsIdCreatesEveryEntityInDocumentOrder) {
    write_scene("game/main", R"({"id": "z", "children": [{"id": "y"}]}, {"id": "a"})");

    EXPECT_EQ(ids(load_scene(world(), "scene://game/main", diagnostics).value()), "z y a");
    EXPECT_THAT(loaded_scenes(world()), ElementsAre("scene://game/main"));
}

TEST_F(SceneFormat, EveryKeyOfAnEntityIsRead) {
    write("assets/sprites/knight.png", "");
    write("scripts/knight.lua", "");
    load(R"({"id": "knight", "name": "Sir Knight", "enabled": true, "persistent": true,
             "tags": ["friend", "armored"], "layer": "cast", "children": [],
             "components": {
               "Transform2D": {"position": [3, 7]},
               "Sprite": {"texture": "asset://sprites/knight", "size": [1, 2]},
               "LuaScript": {"module": "script://scripts/knight.lua", "properties": {"pace": 2.5}}}})");
    const Entity knight = entity("knight");

    EXPECT_THAT(reported(), ElementsAre());
    EXPECT_EQ(world().name(knight), "Sir Knight");
    EXPECT_TRUE(world().enabled(knight));
    EXPECT_TRUE(world().has<Persistent>(knight));
    EXPECT_THAT(tags_of(world(), knight), ElementsAre("armored", "friend"));
    EXPECT_EQ(ids(find_by_tag(world(), "armored")), "knight");
    EXPECT_EQ(ids(find_by_layer(world(), "cast")), "knight");
    EXPECT_EQ(position_of("knight"), "3 7 0");
    EXPECT_EQ(world().get<Sprite>(knight).texture, "asset://sprites/knight");
    EXPECT_EQ(world().get<Sprite>(knight).size, glm::vec2(1, 2));
    EXPECT_EQ(json_of("knight", "LuaScript"),
              R"({"module": "script://scripts/knight.lua", "properties": {"pace": 2.5}})");
}

TEST_F(SceneFormat, AnEntityWithOnlyAnIdIsEnabledNotPersistentEmptyAndAtTheOrigin) {
    load(R"({"id": "bare"})");

    EXPECT_TRUE(world().enabled(entity("bare")));
    EXPECT_FALSE(world().has<Persistent>(entity("bare")));
    EXPECT_EQ(to_json(components_of(world(), entity("bare"))), "{}");
    EXPECT_EQ(position_of("bare"), "0 0 0");
}

TEST_F(SceneFormat, AnIdDoesNotDependOnItsPlaceInTheFileNorOnTheName) {
    const std::string first = R"({"id": "a", "name": "Twin", "tags": ["first"]})";
    const std::string second = R"({"id": "b", "name": "Twin"})";
    const std::array orders = {first + ',' + second, second + ',' + first};

    for (const std::string& entities : orders) {
        load(entities);
        EXPECT_EQ(ids(find_by_tag(world(), "first")), "a");
        EXPECT_FALSE(find_by_id(world(), "Twin"));
    }
}

TEST_F(SceneFormat, ADisabledEntityExistsButNoQueryMeetsItsSubtreeUntilItIsEnabled) {
    load(R"({"id": "off", "enabled": false, "components": {"Sprite": {}},
             "children": [{"id": "under", "enabled": true, "components": {"Sprite": {}}}]})");
    EXPECT_EQ(ids(), "off under");
    EXPECT_EQ(ids(world().query<Sprite>().entities()), "");

    world().set_enabled(entity("off"), true);
    EXPECT_EQ(world().query<Sprite>().entities().size(), 2U);
}

TEST_F(SceneFormat, TheCommonComponentsAreBuiltIn) {
    for (const std::string name : {"Transform2D",
                                   "Transform3D",
                                   "IsoTransform",
                                   "Sprite",
                                   "SpriteAnimator2D",
                                   "Tilemap2D",
                                   "Camera2D",
                                   "Rigidbody2D",
                                   "MeshRenderer",
                                   "AnimationPlayer3D",
                                   "CharacterController3D",
                                   "Fracture3D",
                                   "AudioSource",
                                   "PointLight",
                                   "Material",
                                   "PartAttributes",
                                   "Folder",
                                   "IsoGrid",
                                   "Camera3D",
                                   "DirectionalLight",
                                   "BoxCollider2D",
                                   "CircleCollider2D",
                                   "BoxCollider3D",
                                   "SphereCollider3D",
                                   "CapsuleCollider3D",
                                   "Rigidbody3D",
                                   "AudioListener"}) {
        load(R"({"id": "a", "components": {")" + name + R"(": {}}})");

        EXPECT_THAT(reported(), ElementsAre());
        EXPECT_TRUE(world().has(entity("a"), *world().find_type(name))) << name;
    }
}

TEST_F(SceneFormat, OmittedFieldsTakeTheirDefaults) {
    const std::pair<const char*, const char*> defaults[] = {
        {"Transform2D", R"({"position": [0, 0], "rotation": 0, "scale": [1, 1]})"},
        {"Transform3D", R"({"position": [0, 0, 0], "rotation": [0, 0, 0], "scale": [1, 1, 1]})"},
        {"IsoTransform", R"({"tile": [0, 0], "height": 0, "footprint": [1, 1]})"},
        {"Sprite", R"({"shape": "rectangle", "size": [1, 1], "pivot": [0.5, 0.5],
                       "color": [1, 1, 1, 1], "flip_x": false, "sorting_order": 0})"},
        {"Camera2D", R"({"orthographic_size": 10, "clear_color": [0.08, 0.09, 0.12, 1],
                         "target": null, "follow_speed": 0})"},
        {"MeshRenderer", R"({"shape": "cube", "size": [1, 1, 1], "color": [0.8, 0.8, 0.8, 1]})"},
        {"Rigidbody2D", R"({"body_type": "dynamic", "gravity_scale": 1, "bounciness": 0,
                            "lock_rotation": true})"},
    };

    for (const auto& [name, json] : defaults) {
        load(R"({"id": "a", "components": {")" + std::string(name) + R"(": {}}})");

        const Value fields = parse_value(json);
        for (const auto& [field, value] : fields.as_object()) {
            EXPECT_EQ(parse_value(json_of("a", name + ('.' + field))), value) << name << field;
        }
    }
}

TEST_F(SceneFormat, AuthoredValuesAreKeptExactly) {
    load(R"({"id": "a", "components": {
        "Transform2D": {"position": [0.1, -16777216], "rotation": 7.5, "scale": [0, -3.4e38]},
        "Sprite": {"color": [2.5, 0, 0, 1], "sorting_order": -3.0}}})");

    EXPECT_EQ(world().get<Transform2D>(entity("a")),
              (Transform2D{{0.1F, -16777216.0F}, 7.5F, {0.0F, -3.4e38F}}));
    EXPECT_EQ(json_of("a", "Sprite.color"), "[2.5, 0.0, 0.0, 1.0]");
    EXPECT_EQ(json_of("a", "Sprite.sorting_order"), "-3");
}

TEST_F(SceneFormat, ChildrenArePlacedByTheirParentMoveWithItAndGoWithIt) {
    load(R"({"id": "barn", "components": {"Transform3D": {}}, "children": [
              {"id": "vane", "components": {"Transform3D": {"position": [0, 2, 0]}}}]})");
    EXPECT_EQ(position_of("vane"), "0 2 0");

    world().get_mut<Transform3D>(entity("barn")).position = {5, 0, 1};
    EXPECT_EQ(position_of("vane"), "5 2 1");

    world().destroy(entity("barn"));
    EXPECT_EQ(ids(), "");
}

TEST_F(SceneFormat, EachDomainComposesByItsOwnRule) {
    const std::array<std::string, 4> chains[] = {
        {"Transform2D", R"({"position": [1, 0], "rotation": 1.5707963, "scale": [2, 1]})",
         R"({"position": [3, 0]})", "1 6 0"},
        // About X, which takes Y to Z, and then about the fixed Y, which takes Z to X.
        {"Transform3D", R"({"rotation": [1.5707963, 1.5707963, 0]})", R"({"position": [0, 1, 0]})",
         "1 0 0"},
        {"IsoTransform", R"({"tile": [2, 3], "height": 1, "footprint": [4, 4]})",
         R"({"tile": [1, 1], "height": 0.5})", "3 4 1.5"},
    };

    for (const auto& [domain, above, below, position] : chains) {
        std::ostringstream entities;
        entities << R"({"id": "a", "components": {")" << domain << "\": " << above
                 << R"(}, "children": [{"id": "b", "components": {")" << domain << "\": " << below
                 << "}}]}";

        load(entities.str());
        EXPECT_EQ(position_of("b"), position) << domain;
    }
}

TEST_F(SceneFormat, AChildWithNoTransformGetsTheIdentityInItsParentsDomain) {
    load(R"({"id": "a", "components": {"IsoTransform": {"tile": [2, 3]}}, "children": [
              {"id": "b", "children": [
                {"id": "c", "components": {"IsoTransform": {"tile": [1, 0]}}}]}]})");

    EXPECT_EQ(world().get<IsoTransform>(entity("b")), IsoTransform{});
    EXPECT_EQ(position_of("c"), "3 3 0");
}

TEST_F(SceneFormat, ASlashInAnIdMeansNothing) {
    load(R"({"id": "barn", "children": [{"id": "shed/door"}]}, {"id": "barn/roof"})");

    EXPECT_EQ(parent_of("shed/door"), "barn");
    EXPECT_EQ(parent_of("barn/roof"), "");
}

TEST_F(SceneFormat, AParentFieldMayNameALaterEntityAndSiblingsKeepDocumentOrder) {
    load(R"({"id": "early", "components": {"Transform2D": {"parent": "hub", "position": [1, 0]}}},
            {"id": "hub", "components": {"Transform2D": {"parent": null, "position": [0, 4]}},
             "children": [{"id": "nested"}]},
            {"id": "late", "components": {"Transform2D": {"parent": "hub"}}})");

    std::vector<Entity> children;
    for (const Entity child : world().children(entity("hub"))) {
        children.push_back(child);
    }
    EXPECT_EQ(ids(children), "early nested late");
    EXPECT_EQ(ids(loaded), "early hub nested late");
    EXPECT_EQ(position_of("early"), "1 4 0");
}

TEST_F(SceneFormat, ChildrenNestToDepth128AndNoDeeper) {
    const std::string step = R"(", "components": {"Transform2D": {"position": [1, 0]}})";
    std::string chain = R"({"id": "leaf)" + step + '}';
    for (std::size_t depth = 0; depth < max_scene_depth; ++depth) {
        chain.insert(0, R"({"id": ")" + std::to_string(depth) + step + R"(, "children": [)") +=
            "]}";
    }

    load(chain);
    EXPECT_EQ(position_of("leaf"), "129 0 0");

    write_scene("main", R"({"id": "top", "children": [)" + chain + "]}");
    EXPECT_THAT(check(), ElementsAre(HasSubstr("error: children nest more than 128 deep")));
}

TEST_F(SceneFormat, ParentFieldsChainWithoutLimit) {
    std::string entities;
    for (int link = 3000; link > 0; --link) {
        entities += R"({"id": ")" + std::to_string(link) +
                    R"(", "components": {"IsoTransform": {"height": 1, "parent": ")" +
                    std::to_string(link - 1) + "\"}}},";
    }

    load(entities + R"({"id": "0"})");
    EXPECT_EQ(position_of("3000"), "0 0 3000");
}

TEST_F(SceneFormat, ALargeSceneIsIndexedByIdAndNameBesideWhatWasThere) {
    std::ostringstream entities;
    for (int id = 0; id < 1500; ++id) {
        entities << R"({"id": ")" << id << R"(", "name": "N)" << id
                 << R"(", "components": {"Transform2D": {}}, "children": [{"id": "under )" << id
                 << "\"}]},";
    }
    write_scene("large", entities.str());
    load(R"({"id": "first", "name": "First"})");
    load_scene(world(), "scene://large", diagnostics);

    EXPECT_EQ(world().query<Transform2D>().entities().size(), 3000U);
    EXPECT_EQ(entity("First"), entity("first"));
    for (int number = 0; number < 1500; ++number) {
        const std::string id = std::to_string(number);
        ASSERT_EQ(entity('N' + id), entity(id));
        ASSERT_EQ(parent_of("under " + id), id);
    }
}

TEST_F(SceneFormat, ScriptTakesOneAttachmentOrAnArray) {
    write("a.lua", "");
    write("b.py", "");
    load(R"({"id": "one", "components": {"Script": {"module": "script://a.lua"}}},
            {"id": "two", "components": {"Script": [
              {"module": "script://a.lua"}, {"module": "script://b.py", "enabled": false}]}})");

    EXPECT_THAT(script_modules(world(), entity("one")), ElementsAre("script://a.lua"));
    EXPECT_THAT(script_modules(world(), entity("two")),
                ElementsAre("script://a.lua", "script://b.py"));
    EXPECT_FALSE(world().get<Script>(entity("two")).attachments[1].enabled);
}

TEST_F(SceneFormat, UnknownDataIsKeptBesideWhatIsKnown) {
    load(R"({"id": "a", "mood": "calm", "components": {
              "Weather": {"rain": [1, 2]}, "Sprite": {"flip_x": true, "glow": 3}}})");

    EXPECT_EQ(diagnostics.warning_count(), 3U);
    EXPECT_EQ(json_of("a", "Weather"), R"({"rain": [1, 2]})");
    EXPECT_EQ(json_of("a", "Sprite.glow"), "3");
    EXPECT_EQ(json_of("a", "Sprite.flip_x"), "true");
    EXPECT_EQ(*world().get<UnknownData>(entity("a")).value.find("mood"), Value("calm"));
}

TEST_F(SceneFormat, IdsInAGamesOwnComponentBecomeHandlesBeforeAnyObserverLooks) {
    write_scene("main", R"({"id": "guard", "components": {"Sprite": {}, "Patrol": {
              "leader": "chief", "route": ["guard", null, "chief"], "posts": {"gate": "chief"}}}},
            {"id": "chief"})");

    std::vector<Patrol> seen;
    const Subscription watching = world().on_add<Patrol>([&](Entity guard, const Patrol& patrol) {
        EXPECT_TRUE(world().has<Sprite>(guard));
        seen.push_back(patrol);
    });
    load_start_scene(world(), diagnostics);

    ASSERT_EQ(seen.size(), 1U);
    EXPECT_EQ(seen[0].leader, entity("chief"));
    EXPECT_THAT(seen[0].route, ElementsAre(entity("guard"), Entity(), entity("chief")));
    EXPECT_EQ(seen[0].posts.at("gate"), entity("chief"));
}

TEST_F(SceneFormat, IdsInListsAndMapsFollowAPrefabSpawnAndAClone) {
    write_prefab("squad", R"({"id": "guard", "children": [{"id": "dog"}], "components": {
        "Patrol": {"route": ["dog", "keep"], "posts": {"gate": "dog"}}}})");
    load(R"({"id": "keep"})");
    world().declare<Patrol>();
    const Entity guard = spawn_prefab(world(), "prefab://squad").roots.front();

    for (const Entity owner : {guard, world().clone_subtree(guard)}) {
        const Entity dog = *world().children(owner).begin();
        EXPECT_THAT(world().get<Patrol>(owner).route, ElementsAre(dog, entity("keep")));
        EXPECT_EQ(world().get<Patrol>(owner).posts.at("gate"), dog);
    }
}

TEST_F(SceneFormat, AReferenceToTheDeadStaysDeadWhenItsSlotAndIdAreUsedAgain) {
    load(R"({"id": "eye", "components": {"Camera2D": {"target": "prey"}}}, {"id": "prey"})");
    world().destroy(entity("prey"));
    spawn_entity(world(), parse_value(R"({"id": "prey"})"));

    EXPECT_EQ(json_of("eye", "Camera2D.target"), "null");
    EXPECT_FALSE(world().alive(world().get<Camera2D>(world().clone(entity("eye"))).target));
}

} // namespace scene_format_test
