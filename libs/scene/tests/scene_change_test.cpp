#include "project_folder.hpp"

#include <troupe/scene.hpp>
#include <troupe/space.hpp>

namespace scene_change_test {

using namespace troupe;
using namespace project_folder;
using testing::ElementsAre;
using testing::HasSubstr;

class SceneChange : public ProjectFolder {
protected:
    void start() {
        load(R"({"id": "raft", "components": {"Transform2D": {"position": [7, 0], "scale": [2, 2]}},
                 "children": [
                   {"id": "oar"},
                   {"id": "sailor", "persistent": true,
                    "components": {"Transform2D": {"position": [1, 0]}},
                    "children": [{"id": "cap", "components": {"Transform2D": {"position": [0, 1]}}}]}
                 ]})");
    }

    bool change_to(const std::string& name) {
        return change_scene(world(), "scene://" + name, diagnostics).has_value();
    }

    bool add(const std::string& name) {
        return load_scene(world(), "scene://" + name, diagnostics).has_value();
    }
};

TEST_F(SceneChange, OnlyPersistentEntitiesSurviveWithTheirSubtreesAndWorldPoses) {
    write_scene("shore", R"({"id": "palm"})");
    start();
    const Entity sailor = entity("sailor");
    world().spawn(Sprite{});

    EXPECT_TRUE(change_to("shore"));
    EXPECT_EQ(ids(), "cap palm sailor");
    EXPECT_EQ(entity("sailor"), sailor);
    EXPECT_EQ(parent_of("sailor"), "");
    EXPECT_EQ(position_of("cap"), "9 2 0");
    EXPECT_FALSE(is_valid(world(), "raft"));
    EXPECT_THAT(loaded_scenes(world()), ElementsAre("scene://shore"));
}

TEST_F(SceneChange, ASurvivorWhosePoseHasShearStillKeepsItsPosition) {
    write_scene("shore", "");
    load(R"({"id": "a", "components": {"Transform2D": {"scale": [2, 1]}}, "children": [
              {"id": "b", "persistent": true,
               "components": {"Transform2D": {"position": [1, 1], "rotation": 0.8}}}]})");

    EXPECT_TRUE(change_to("shore"));
    EXPECT_EQ(position_of("b"), "2 1 0");
}

TEST_F(SceneChange, ASurvivorStandsInForAnEntityWithItsId) {
    write_scene("shore", R"(
        {"id": "sailor", "components": {"Transform2D": {"position": [50, 50]}, "Sprite": {}},
         "children": [{"id": "cap"}, {"id": "parrot"}]},
        {"id": "eye", "components": {"Camera2D": {"target": "sailor"}}})");
    start();
    const Entity sailor = entity("sailor");

    EXPECT_EQ(ids(change_scene(world(), "scene://shore", diagnostics).value()), "parrot eye");
    EXPECT_EQ(json_of("sailor", "Sprite"), "absent");
    EXPECT_EQ(position_of("parrot"), "9 0 0");
    EXPECT_EQ(world().get<Camera2D>(entity("eye")).target, sailor);
}

TEST_F(SceneChange, ChangingToTheSameSceneStartsItAgainWithoutDoublingSurvivors) {
    start();
    const Entity raft = entity("raft");

    EXPECT_TRUE(change_to("main"));
    EXPECT_TRUE(change_to("main"));
    EXPECT_EQ(ids(), "cap oar raft sailor");
    EXPECT_NE(entity("raft"), raft);
}

TEST_F(SceneChange, TheNewSceneMayNameASurvivorAsParentButNothingThatIsLeaving) {
    write_scene("good", R"({"id": "a", "components": {"Transform2D": {"parent": "cap"}}})");
    write_scene("bad", R"({"id": "a", "components": {"Transform2D": {"parent": "raft"}}})");
    start();

    EXPECT_FALSE(change_to("bad"));
    EXPECT_TRUE(change_to("good"));
    EXPECT_EQ(position_of("a"), "9 2 0");
}

TEST_F(SceneChange, AFailedLoadOrChangeLeavesTheWorldAsItWas) {
    write(project_file, R"({"simulation": {"max_entities": 6}})");
    write_scene("late", R"({"id": "a", "components": {"Sprite": {}}}, {"id": "b", "tags": 1})");
    write_scene("large", R"({"id": "1"}, {"id": "2"}, {"id": "3"}, {"id": "4"}, {"id": "5"})");
    write_scene("clash", R"({"id": "a", "components": {"Transform3D": {"parent": "sailor"}}})");
    start();

    int events = 0;
    const Subscription added = world().on_add<StableId>([&](Entity) { ++events; });
    const Subscription removed = world().on_remove<StableId>([&](Entity) { ++events; });
    for (const char* name : {"late", "large", "clash", "absent"}) {
        EXPECT_FALSE(add(name)) << name;
        EXPECT_FALSE(change_to(name)) << name;
    }

    EXPECT_EQ(events, 0);
    EXPECT_EQ(ids(), "cap oar raft sailor");
    EXPECT_EQ(parent_of("sailor"), "raft");
    EXPECT_EQ(world().spawn().index(), 4U);
    EXPECT_THAT(loaded_scenes(world()), ElementsAre("scene://main"));
}

TEST_F(SceneChange, TheRoomThatTheOldSceneFreesCountsForTheNew) {
    write(project_file, R"({"simulation": {"max_entities": 4}})");
    write_scene("shore", R"({"id": "1"}, {"id": "2"})");
    start();

    EXPECT_FALSE(add("shore"));
    EXPECT_THAT(reported(), ElementsAre(HasSubstr("room for only 0 of these 2 entities")));
    EXPECT_TRUE(change_to("shore"));
}

TEST_F(SceneChange, WhatObserversSpawnAsTheOldSceneGoesCannotClashWithTheNew) {
    write_scene("shore", R"({"id": "wreck", "components": {"Sprite": {}}},
                            {"id": "a", "components": {"Transform2D": {"parent": "cap"}}})");
    start();
    const Entity cap = entity("cap");
    const Subscription sinking = world().on_remove<StableId>([&](Entity, const StableId& id) {
        if (id.value == "raft") {
            world().spawn(StableId{"wreck"});
            world().destroy(cap);
        }
    });

    EXPECT_TRUE(change_to("shore"));
    EXPECT_EQ(ids(), "a sailor wreck");
    EXPECT_TRUE(world().has<Sprite>(entity("wreck")));
}

TEST_F(SceneChange, AnObserverMayDestroyAnEntityThatTheLoadHasYetToReach) {
    write_scene("main", R"({"id": "eye", "components": {"Camera2D": {"target": "prey"}}},
                           {"id": "prey"}, {"id": "last"})");
    const Subscription hunting = world().on_add<Camera2D>(
        [&](Entity, const Camera2D& camera) { world().destroy(camera.target); });

    EXPECT_TRUE(add("main"));
    EXPECT_EQ(ids(), "eye last");
}

TEST_F(SceneChange, TheLastRequestIsCarriedOutWhenTheFrameAllows) {
    write_scene("one", R"({"id": "one"})");
    write_scene("two", R"({"id": "two"})");
    load("");
    request_scene_change(world(), "scene://one");
    request_scene_change(world(), "scene://two");

    EXPECT_THAT(failure_of([&] { request_scene_change(world(), "scene://tow"); }),
                HasSubstr(R"(did you mean "scene://two"?)"));
    EXPECT_EQ(ids(), "");
    EXPECT_TRUE(apply_scene_change(world(), diagnostics));
    EXPECT_FALSE(apply_scene_change(world(), diagnostics));
    EXPECT_EQ(ids(), "two");
}

TEST_F(SceneChange, AnAddedSceneMayHangFromOneThatIsLoadedByThen) {
    write_scene("cargo", R"({"id": "keg", "components": {"Transform2D": {"parent": "raft"}}})");
    EXPECT_FALSE(add("cargo"));

    start();
    EXPECT_TRUE(add("cargo"));
    EXPECT_EQ(position_of("keg"), "7 0 0");
    EXPECT_THAT(loaded_scenes(world()), ElementsAre("scene://main", "scene://cargo"));
}

TEST_F(SceneChange, AnAddedSceneCannotRepeatAnIdOrItself) {
    write_scene("twin", R"({"id": "oar"})");
    start();

    EXPECT_FALSE(add("twin"));
    EXPECT_FALSE(add("main"));
    EXPECT_THAT(reported(), ElementsAre(HasSubstr(R"(duplicate id "oar")"),
                                        HasSubstr("this scene is already loaded")));
}

TEST_F(SceneChange, UnloadingRemovesWhatThatSceneMadeAndWhatHangsFromIt) {
    write_scene("cargo", R"({"id": "keg", "components": {"Transform2D": {"parent": "raft"}}},
                            {"id": "buoy"})");
    start();
    add("cargo");

    EXPECT_TRUE(unload_scene(world(), "scene://cargo"));
    EXPECT_FALSE(unload_scene(world(), "scene://cargo"));
    EXPECT_EQ(ids(), "cap oar raft sailor");

    add("cargo");
    EXPECT_TRUE(unload_scene(world(), "scene://main"));
    EXPECT_EQ(ids(), "buoy cap sailor");
    EXPECT_EQ(position_of("sailor"), "9 0 0");
}

TEST_F(SceneChange, InADeferredScopeALoadAndAnUnloadApplyInOrderAtTheEnd) {
    write_scene("one", R"({"id": "one"})");
    write_scene("two", R"({"id": "two"})");
    {
        const DeferScope scope = world().defer();
        add("one");
        add("two");
        unload_scene(world(), "scene://one");

        EXPECT_EQ(world().size(), 0U);
        EXPECT_THAT(failure_of([&] { change_to("one"); }), HasSubstr("request_scene_change"));
    }
    EXPECT_EQ(ids(), "two");
}

TEST_F(SceneChange, ListenersHearOfEachLoadAndSpawnInDocumentOrder) {
    write_prefab("p", R"({"id": "e"})");
    write_scene("main",
                R"({"id": "b", "components": {"Transform2D": {"parent": "a"}}}, {"id": "a"})");

    std::vector<std::string> heard;
    on_entities_loaded(world(), [&](World&, std::span<const Entity> entities) {
        heard.push_back(ids({entities.begin(), entities.end()}));
    });
    add("main");
    spawn_prefab(world(), "prefab://p", {"p"});

    EXPECT_THAT(heard, ElementsAre("b a", "p/e"));
}

} // namespace scene_change_test
