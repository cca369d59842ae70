// The entity services as a script sees them. Their rules are tested in depth in troupe::scene.

#include "playing.hpp"

namespace entity_services_test {

using testing::HasSubstr;

class EntityServices : public playing::Playing {
protected:
    EntityServices() {
        write_scene(R"(
            {"id": "k", "name": "Kitchen", "components": {"Transform3D": {"position": [10, 0, 0]}},
             "children": [{"id": "s", "name": "Stove", "tags": ["hot"], "layer": "props",
                           "components": {"Transform3D": {"position": [1, 0, 0]}, "Steam": {}}}]},
            {"id": "flat", "components": {"Transform2D": {"position": [2, 3], "scale": [2, 2]}},
             "children": [{"id": "dot", "components": {"Transform2D": {"position": [1, 0]}}}]})");
    }
};

TEST_F(EntityServices, AnEntityIsNamedByHandleIdPathOrPathHandleAndNilIsTheOwner) {
    EXPECT_EQ(on_start(R"(
        say(Entity.find(Entity.get_handle("s")), Entity.find("s"), Entity.find("Kitchen/Stove"),
            Entity.find("Kitchen.Stove"), Entity.find(Game.scene.Kitchen.Stove), Entity.find(nil),
            Entity.find("nobody"))
        say(fails("nobody", Tags.add, "nobody", "x"), fails("entity", Tags.add, true, "x")))"),
              "s s s s s me nil\ntrue true\n");
}

TEST_F(EntityServices, APathHandleIsResolvedAtEachUse) {
    EXPECT_EQ(on_start(R"(
        local stove = Game.scene.Kitchen.Stove
        Entity.destroy(stove)
        say(Entity.is_valid(stove), Entity.exists(stove))

        Hierarchy.set_parent(Entity.spawn({id = "new", name = "Stove"}), "k")
        say(Entity.is_valid(stove), Entity.find(stove)))"),
              "false false\ntrue new\n");
}

TEST_F(EntityServices, IsValidRaisesForNonsenseAndExistsNeverDoes) {
    EXPECT_EQ(on_start(R"(
        local handle = Entity.get_handle("s")
        Entity.destroy("k")
        say(Entity.is_valid("s"), Entity.is_valid(handle), Entity.is_valid(nil))
        say(fails("typo", Entity.is_valid, "typo"), fails("entity", Entity.is_valid, true))

        Entity.spawn({name = "Twin"})
        Entity.spawn({name = "Twin"})
        say(fails("ambiguous", Entity.is_valid, "Twin"),
            fails("ambiguous", Entity.is_valid, Game.scene.Twin))
        say(Entity.exists("typo"), Entity.exists("Twin"), Entity.exists(true), Entity.exists(-1.5),
            Entity.exists(""), Entity.exists("flat")))"),
              "false false true\ntrue true\ntrue true\nfalse false false false false true\n");
}

TEST_F(EntityServices, AScriptWithNoOwnerMustNameItsEntitiesAndOutlivesThem) {
    folder.write("troupe.project.json", R"({"scripting": {"entry": "script://global.lua"}})");
    folder.write("global.lua", R"(
        function on_start()
            print((pcall(Tags.add, nil, "x")), (pcall(Entity.is_valid, nil)), Entity.exists(nil))
            Entity.destroy("k")
        end
        function on_update() print("still here") end)");

    EXPECT_EQ(play("", 1), "false\tfalse\tfalse\nstill here\n");
}

TEST_F(EntityServices, TagsGroupsAndLayersReturnBooleansAndSortedLists) {
    EXPECT_EQ(on_start(R"(
        say(Tags.add(nil, "hot"), Tags.add("s", "hot"), Tags.add("s", "black"), Tags.get_all("s"))
        say(Tags.find_all("hot"), World.find_by_tag("hot"), Tags.find_all("cold"))
        say(Tags.remove("s", "hot"), Tags.remove("s", "hot"), Tags.has("s", "hot"))

        say(Groups.create("g"), Groups.get_members("g"), Groups.add("g", "s"), Groups.add("g", nil))
        say(Groups.get_members("g"), Groups.remove("g", "s"), Groups.get_members("g"))
        say(World.find_by_layer("props")))"),
              "true false true [black hot]\n[me s] [me s] []\ntrue false false\n"
              "true [] true true\n[me s] true [me]\n[s]\n");
}

TEST_F(EntityServices, AnEntityCanJoinAndLeaveALayer) {
    EXPECT_EQ(on_start(R"(
        Entity.set_layer("k", Entity.get_layer("s"))
        Entity.set_layer("s", Entity.get_layer("flat"))
        say(World.find_by_layer("props"), Entity.get_layer("s")))"),
              "[k] nil\n");
}

TEST_F(EntityServices, ArgumentsOfTheWrongKindOrSizeAreErrors) {
    EXPECT_EQ(on_start(R"(
        say(fails("name", Tags.add, nil, 7), fails("name", Tags.find_all))
        say(fails("delay", Entity.destroy_after, nil, "1"),
            fails("delay", Entity.destroy_after, nil, math.huge))
        say(fails("keep_world", Hierarchy.detach, "s", 0), fails("parent", Hierarchy.set_parent, "s"))
        say(fails("center", World.find_in_radius, {0, 0, 0, 0}, 1),
            fails("center", World.find_in_radius, {1e39, 0, 0}, 1))
        say(fails("radius", World.find_in_radius, {0, 0, 0}, 0 / 0),
            fails("radius", World.find_in_radius, {0, 0, 0}, -1e-300)))"),
              "true true\ntrue true\ntrue true\ntrue true\ntrue true\n");
}

TEST_F(EntityServices, AnyFiniteRadiusWillDo) {
    EXPECT_EQ(on_start("say(World.find_in_radius({0, 0, 0}, 1e300))"), "[dot flat k me s]\n");
}

TEST_F(EntityServices, AnUncaughtErrorNamesTheServiceAndDisablesTheScript) {
    EXPECT_EQ(play(R"(function on_update() say("once"); Groups.add("absent", nil) end)", 3),
              "once\n");
    EXPECT_THAT(take_problems(),
                testing::AllOf(HasSubstr("me.lua:"), HasSubstr("Groups.add"), HasSubstr("absent")));
    EXPECT_EQ(runtime->failures(), 1U);
}

TEST_F(EntityServices, ANilParentDetachesAndTheWorldPoseIsKeptByDefault) {
    EXPECT_EQ(on_start(R"(
        Hierarchy.set_parent("s", nil)
        say(Hierarchy.get_parent("s"), Transform3D.get_position("s"))
        Hierarchy.set_parent("s", "k", false)
        say(Hierarchy.get_parent("s"), Transform3D.get_position("s"))
        Hierarchy.detach("s", false)
        say(Hierarchy.get_children("k"), Transform3D.get_position("s")))"),
              "nil 11 0 0\nk 21 0 0\n[] 11 0 0\n");
}

TEST_F(EntityServices, TheyTakeEffectAtOnceInsideAQueryLoop) {
    EXPECT_EQ(on_start(R"(
        local Marked = {}
        tecs.newTagComponent({name = "Marked", container = Marked})
        world:set(Entity.get_handle("k"), Marked)

        for _ in world:query({include = {Marked}}):iter() do
            Hierarchy.detach("s")
            Entity.destroy("k")
            say(Entity.is_valid("k"), Tags.find_all("hot"), World.find_in_radius({10, 0, 0}, 2))
        end
        say(Entity.is_valid("k"), Transform3D.get_position("s")))"),
              "false [s] [s]\nfalse 11 0 0\n");
}

TEST_F(EntityServices, AnOwnerThatDestroysItselfFinishesTheCallbackAndThenEndsOnce) {
    EXPECT_EQ(play(R"(
        function on_fixed_update()
            Entity.destroy(nil)
            say("finished", Entity.is_valid(nil), fails("", Tags.add, nil, "x"))
        end
        function on_update() say("update") end
        function on_disable() say("disable") end
        function on_destroy() say("destroy") end)",
                   3),
              "finished false true\ndisable\ndestroy\n");
}

TEST_F(EntityServices, ADeadlineOutlivesAReloadOfTheScriptThatSetIt) {
    play(R"(function on_start() Entity.destroy_after("k", 0.5) end)", 10);
    folder.write("me.lua", R"(function on_update() print(Entity.is_valid("k")) end)");
    ASSERT_EQ(runtime->reload_scripts(), 1U);

    for (int frame = 11; frame < 29; ++frame) {
        runtime->step();
    }
    output.clear();
    runtime->step();
    runtime->step();
    EXPECT_EQ(output, "true\nfalse\n");
}

TEST_F(EntityServices, TagsGroupsAndDeadlinesDoNotOutliveTheirRun) {
    const std::string script = R"(
        function on_start()
            say(Tags.add("k", "seen"), Groups.create("g"), Tags.remove("s", "hot"))
            Entity.destroy_after("k", 0.1)
        end)";

    EXPECT_EQ(play(script, 5), "true true true\n");
    EXPECT_EQ(play("function on_update() assert(Entity.is_valid('k')) end", 10), "");
    EXPECT_EQ(play(script), "true true true\n");
}

TEST_F(EntityServices, ADisabledParentDisablesItsSubtreeButHidesNothingFromSearches) {
    EXPECT_EQ(on_start(R"(
        Entity.set_enabled("k", false)
        say(Entity.is_enabled("s"), Entity.is_valid("s"), Tags.find_all("hot"))
        Entity.set_enabled("k", true)
        say(Entity.is_enabled("s")))"),
              "false true [s]\ntrue\n");
}

TEST_F(EntityServices, ASpawnedEntityIsDescribedAsInASceneFile) {
    EXPECT_EQ(on_start(R"(
        local pot = Entity.spawn({
            name = "Pot", tags = {"hot"},
            components = {Transform3D = {parent = "s", position = {0, 1, 0}}},
        })
        say(#pot, pot == Entity.find("Kitchen/Stove/Pot"), Transform3D.get_position(pot))

        Entity.set_name(pot, "Pan")
        say(Entity.get_name(pot), Entity.get_name(Entity.spawn()), Entity.exists(Entity.spawn({})))
        say(fails('"k"', Entity.spawn, {id = "k"}),
            fails("Sprite", Entity.spawn, {components = {Sprit = {}}})))"),
              "36 true 11 1 0\nPan nil true\ntrue true\n");
}

TEST_F(EntityServices, ComponentListsLeaveOutUnknownData) {
    EXPECT_EQ(on_start(R"(
        say(Components.get_all("s"), Components.has("s", "Steam"))
        say(Components.get_all(nil), Components.find_in_children("k", "rustic.name")))"),
              "[Transform3D rustic.name rustic.parent rustic.transform] false\n"
              "[LuaScript rustic.scripts script:me.lua] [s]\n");
}

TEST_F(EntityServices, AnyComponentsFieldsCanBeReadAndWritten) {
    folder.write("troupe.project.json", R"({"components": {"Fuel": {"fields": {
        "litres": {"type": "number", "default": 4, "minimum": 0},
        "supplier": {"type": "entity"}}}}})");

    EXPECT_EQ(on_start(R"(
        say(Components.get("s", "Fuel"))
        Components.set("s", "Fuel")
        Components.set("s", "Fuel", {supplier = "k"})
        local fuel = Components.get("s", "Fuel")
        say(fuel.litres, fuel.supplier)

        say(fails("litres", Components.set, "s", "Fuel", {supplier = "s", litres = -1}),
            fails("litres", Components.set, "s", "Fuel", {liters = 1}),
            fails("Fuel", Components.get, "s", "Feul"), Components.get("s", "Fuel").supplier)

        Components.set("k", "Transform3D", {rotation = {0, 0, math.pi / 2}})
        say(Transform3D.get_position("s"))
        say(Components.remove("s", "Fuel"), Components.remove("s", "Fuel")))"),
              "nil\n4 k\ntrue true true k\n10 1 0\ntrue false\n");
}

TEST_F(EntityServices, PositionsAreInTheWorldAndEverythingElseIsLocal) {
    EXPECT_EQ(on_start(R"(
        Transform2D.set_position("dot", 6, 5)
        say(Transform2D.get_local_position("dot"))
        Transform2D.set_local_position("dot", 1, 0)
        Transform2D.set_rotation("flat", math.pi / 2)
        Transform2D.set_scale("flat", 3, 1)
        say(Transform2D.get_rotation("dot"), Transform2D.get_position("dot"))
        say(Transform2D.get_scale("flat"))

        Transform3D.set_position("s", 10, 0, 2)
        say(Transform3D.get_local_position("s"))
        Transform3D.set_local_position("s", 0, 0, 1)
        Transform3D.set_rotation("k", 0.1, 0.2, 0.3)
        say(Transform3D.get_rotation("k"))
        Transform3D.set_rotation("k", 0, math.pi / 2, 0)
        Transform3D.set_scale("k", 1, 1, 5)
        say(select(3, Transform3D.get_scale("k")), Transform3D.get_position("s")))"),
              "2 1\n0 2 6\n3 1\n0 0 2\n0.1 0.2 0.3\n5 15 0 0\n");
}

TEST_F(EntityServices, AnEntityWithNoTransformIsAtTheOriginUntilItIsMoved) {
    EXPECT_EQ(on_start(R"(
        say(Transform2D.get_position(nil))
        Transform2D.set_position(nil, 4, 5)
        say(Components.has(nil, "Transform2D"), Transform2D.get_position(nil))
        say(fails("has Transform2D", Transform3D.set_scale, nil, 1, 1, 1),
            fails("finite", Transform2D.set_position, nil, 0 / 0, 1)))"),
              "0 0\ntrue 4 5\ntrue true\n");
}

TEST_F(EntityServices, AFirstMoveThatIsRefusedLeavesNoTransformBehind) {
    write_scene(R"(
        {"id": "box", "children": [{"id": "cube", "components": {"Transform3D": {}}}]},
        {"id": "line", "components": {"Transform2D": {"scale": [0, 1]}}, "children": [{"id": "p"}]})");

    EXPECT_EQ(on_start(R"(
        Components.remove("p", "Transform2D")
        say(fails("a child of", Transform2D.set_position, "box", 1, 1),
            fails("zero", Transform2D.set_position, "p", 1, 1))
        say(Components.has("box", "rustic.transform"), Components.has("p", "rustic.transform")))"),
              "true true\nfalse false\n");
}

TEST_F(EntityServices, ErrorsNameEntitiesByIdAndSuggestOneForASlip) {
    EXPECT_EQ(on_start(R"(
        say(fails('move "k" under "s"', Hierarchy.set_parent, "k", "s"),
            fails('move "k" under "k"', Hierarchy.set_parent, "k", "k"))
        Transform2D.set_scale("flat", 0, 1)
        say(fails('of "dot"', Transform2D.set_position, "dot", 1, 1))
        say(fails('did you mean "flat"', Tags.add, "flan", "x"),
            fails('did you mean "flat"', Entity.is_valid, "flan")))"),
              "true true\ntrue\ntrue true\n");
}

TEST_F(EntityServices, TheManualsExampleWorks) {
    play(R"(
        function on_start()
            Groups.create("alarmed")

            for _, id in ipairs(World.find_in_radius({10, 0, 0}, 5)) do
                if Tags.has(id, "hot") then
                    Groups.add("alarmed", id)
                    Components.set(id, "PointLight", {color = {1, 0, 0, 1}})
                    Entity.destroy_after(id, 2.5)
                end
            end
        end
        function on_update() say(Groups.get_members("alarmed")) end)");

    runtime->step();
    EXPECT_EQ(output, "[s]\n");
}

} // namespace entity_services_test
