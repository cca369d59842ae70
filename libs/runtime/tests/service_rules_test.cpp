// The limits, errors and clean-up rules of tags, groups, deadlines and the hierarchy, from Lua.

#include "playing.hpp"

#include <troupe/scene/scene_file.hpp>
#include <troupe/script/scripts.hpp>

namespace service_rules_test {

class ServiceRules : public playing::Playing {
protected:
    ServiceRules() {
        write_scene(R"(
            {"id": "tower", "components": {"Transform3D": {"position": [0, 0, 9]}}, "children": [
                {"id": "floor", "components": {"Transform3D": {"position": [0, 3, 0]}},
                 "children": [{"id": "bell", "components": {"PointLight": {}}}]}]},
            {"id": "wide", "components": {"Transform3D": {"scale": [2, 1, 1]}}},
            {"id": "vane", "components": {"Transform3D": {"rotation": [0, 0, 0.785398]}}})");
    }
};

TEST_F(ServiceRules, AChangeThatHasNothingToTellReturnsNothing) {
    EXPECT_EQ(on_start(R"(
        local me = rustic.entity_id()
        say(select("#", Hierarchy.set_parent(me, "tower")), select("#", Hierarchy.detach(me)),
            select("#", Entity.destroy_after(me, 1)), select("#", Entity.destroy("vane"))))"),
              "0 0 0 0\n");
}

TEST_F(ServiceRules, EveryCallThatTakesANameHoldsItToTheSameRules) {
    EXPECT_EQ(on_start(R"lua(
        local calls = {
            function(name) return Groups.create(name) end,
            function(name) return Groups.add(name, nil) end,
            function(name) return Groups.get_members(name) end,
            function(name) return Tags.add(nil, name) end,
            function(name) return Tags.find_all(name) end,
            function(name) return World.find_by_tag(name) end,
            function(name) return Tags.remove(nil, name) end,
        }
        local longest = ("門"):rep(42) .. "xy"

        for _, call in ipairs(calls) do
            assert(fails("blank", call, "") == true)
            assert(fails("blank", call, " \u{3000}") == true)
            assert(fails("control", call, "a\0b") == true)
            assert(fails("UTF-8", call, "\xff") == true)
            assert(fails("128 bytes", call, longest .. "z") == true)
            say(call(longest))
        end)lua"),
              "true\ntrue\n[me]\ntrue\n[me]\n[me]\ntrue\n");
}

TEST_F(ServiceRules, AtTheLimitOfTagsOrGroupsOnlyANewOneIsRefused) {
    EXPECT_EQ(on_start(R"(
        for number = 1, 128 do Tags.add(nil, "tag " .. number) end
        say(Tags.add(nil, "tag 1"), fails("128", Tags.add, nil, "Tag 1"), #Tags.get_all(nil))

        for number = 1, 4096 do Groups.create("group " .. number) end
        say(Groups.create("group 1"), fails("4096", Groups.create, "Group 1")))"),
              "false true 128\nfalse true\n");
}

TEST_F(ServiceRules, EveryServiceThatActsOnAnEntityRefusesADestroyedOne) {
    write_scene(R"({"id": "gone"})");
    folder.write("me.lua", "");
    open();

    // Arguments are read in order, so none is needed after the entity.
    std::string calls = "Entity.destroy('gone')\n";
    for (const TroupeService* service : service_table(runtime->world()).all()) {
        if (service->parameter_count != 0 && service->parameters[0].shape == troupe_shape_entity) {
            const std::string name = troupe::full_name(*service);
            calls += "if fails('any more', " + name + ", 'gone') ~= true ";
            calls += "then say('" + name + "') end\n";
        }
    }

    EXPECT_EQ(on_start(calls + R"(
        Groups.create("g")
        say(fails("any more", Groups.add, "g", "gone"),
            fails("any more", Hierarchy.set_parent, nil, "gone")))"),
              "Entity.is_valid\nEntity.exists\nEntity.find\ntrue true\n");
}

TEST_F(ServiceRules, DespawningThroughTheEntityModelClearsTagsGroupsAndDeadlines) {
    EXPECT_EQ(play(R"(
        local heir
        function on_start()
            Groups.create("ringing")
            Groups.add("ringing", "bell")
            Tags.add("bell", "loud")
            Entity.destroy_after("tower", 0.02)

            world:despawn(Entity.get_handle("tower"))
            heir = Entity.spawn({children = {{children = {{name = "Leaf"}}}}})
            say(Groups.get_members("ringing"), Tags.find_all("loud"), Entity.is_valid("bell"))
        end
        function on_update() say(#Components.find_in_children(heir, "rustic.parent")) end)",
                   3),
              "[] [] false\n2\n2\n2\n");
}

TEST_F(ServiceRules, ACycleOrAPoseThatNeedsShearIsRefusedAndChangesNothing) {
    EXPECT_EQ(on_start(R"(
        say(fails("cycle", Hierarchy.set_parent, "tower", "bell"),
            fails("cycle", Hierarchy.set_parent, "tower", "tower", false),
            fails("shear", Hierarchy.set_parent, "vane", "wide"))
        say(Hierarchy.get_parent("tower"), Hierarchy.get_children("wide"),
            Transform3D.get_scale("vane"))

        Hierarchy.set_parent("vane", "wide", false)
        say(fails("shear", Hierarchy.detach, "vane"), Hierarchy.get_children("wide")))"),
              "true true true\nnil [] 1 1 1\ntrue [vane]\n");
}

TEST_F(ServiceRules, ChildrenAreDirectAndASearchGoesDeepButSkipsItsRoot) {
    EXPECT_EQ(on_start(R"(
        say(Hierarchy.get_children("tower"), Components.find_in_children("tower", "Transform3D"))
        say(Components.find_in_children("tower", "rustic.light"),
            Components.find_in_children("bell", "rustic.light"),
            Components.find_in_children("tower", "Unheard"))
        say(World.find_in_radius({0, 3, 9}, 0), World.find_in_radius({0, 3, 9}, 3)))"),
              "[floor] [bell floor]\n[bell] [] []\n[bell floor] [bell floor tower]\n");
}

TEST_F(ServiceRules, ADeadlineIsReplacedFollowsTheClockAndOutlivesTheScriptThatSetIt) {
    folder.write("troupe.project.json", R"({"scripting": {"entry": "watch"}})");
    folder.write("watch.lua", R"(
        function on_update()
            local frame = Clock.frames()
            if frame == 10 then Clock.pause() end
            if frame == 20 then Clock.resume(); Clock.time_scale(2) end
            if not Entity.is_valid("bell") then print(frame); troupe.quit() end
        end)");

    EXPECT_EQ(play(R"(
        function on_start()
            Entity.destroy_after("tower", 0.05)
            Entity.destroy_after("tower", 0.5)
            Entity.destroy_after(nil, 0)
            say(Entity.is_valid(nil))
        end)",
                   30),
              "false\n30\n");
}

TEST_F(ServiceRules, ADeadOwnersTimersAndSubscriptionsAreReleased) {
    folder.write("troupe.project.json", R"({"scripting": {"entry": "crier"}})");
    folder.write("crier.lua", R"(function on_update() Events.emit("news") end)");

    EXPECT_EQ(play(R"(
        function on_start()
            Timer.after(0.1, function() say("timer") end)
            Events.on("news", function() say("heard") end)
            Entity.destroy_after(nil, 3 / 60)
        end)",
                   10),
              "heard\n");
}

TEST_F(ServiceRules, TagsGroupsAndDeadlinesAreNeverWrittenToTheScene) {
    on_start(R"(
        Tags.add("bell", "loud")
        Groups.create("ringing")
        Groups.add("ringing", "bell")
        Entity.destroy_after("bell", 5))");

    troupe::Diagnostics diagnostics;
    auto scene = troupe::SceneFile::open(folder.path() / "scenes/main.scene.json", diagnostics);
    ASSERT_TRUE(scene);
    scene->update_from(runtime->world());
    EXPECT_FALSE(scene->is_modified()) << scene->text();
}

TEST_F(ServiceRules, NeitherTheHandleNorTheUuidOfTheDeadReachesTheNextInItsSlot) {
    EXPECT_EQ(on_start(R"(
        local id = Entity.spawn()
        local handle = Entity.get_handle(id)
        Entity.destroy(id)

        local heir = Entity.spawn()
        say(Entity.get_handle(heir) % 2^32 == handle % 2^32, heir ~= id)
        say(Entity.is_valid(id), Entity.is_valid(handle), Entity.is_valid(heir:upper()))
        say(fails("exist", Tags.add, id, "x"), fails("exist", Tags.add, handle, "x"),
            fails("UUID", Entity.is_valid, id:sub(1, 35))))"),
              "true true\nfalse false true\ntrue true true\n");
}

TEST_F(ServiceRules, ARadiusReachesOriginsAndNotTheEdgesOfColliders) {
    write_scene(R"({"id": "wall", "components": {"Transform2D": {"position": [20, 0]},
                                                 "BoxCollider2D": {"size": [30, 30]}}})");

    EXPECT_EQ(on_start(R"(
        say(World.find_in_radius({15, 0, 0}, 4.9), World.find_in_radius({15, 0, 0}, 5)))"),
              "[] [wall]\n");
}

TEST_F(ServiceRules, EveryScriptInADestroyedSubtreeEndsOnceAndIsNotUpdatedAgain) {
    folder.write("part.lua", R"(return {
        Update = function() print("update") end,
        OnDisable = function() print("disable") end,
        OnDestroy = function() print("destroy", Entity.is_valid(rustic.entity_id())) end,
    })");
    write_scene(R"({"id": "whole", "children": [
        {"id": "part", "components": {"LuaScript": {"module": "script://part.lua"}}}]})");

    EXPECT_EQ(play(R"(
        function on_fixed_update() if Clock.frames() == 2 then Entity.destroy("whole") end end)",
                   4),
              "update\ndisable\ndestroy\tfalse\n");
}

TEST_F(ServiceRules, ASurvivorKeepsItsTagsGroupsAndDeadlineAcrossASceneChange) {
    folder.write("scenes/next.scene.json", R"({"id": "scene://next", "entities": []})");
    folder.write("scenes/main.scene.json", R"({"entities": [{"id": "left", "tags": ["kept"]},
        {"id": "me", "persistent": true, "components": {"LuaScript": {"module": "script://me.lua"}}}]})");

    EXPECT_EQ(play(R"(
        function on_start()
            Groups.create("party")
            Groups.add("party", "left")
            Groups.add("party", nil)
            Tags.add(nil, "kept")
            Entity.destroy_after(nil, 3 / 60)
            Scene.load("scene://next")
        end
        function on_update() say(Tags.find_all("kept"), Groups.get_members("party")) end)",
                   5),
              "[left me] [left me]\n[me] [me]\n");
}

} // namespace service_rules_test
